import { drawChart } from "../draw/chart.js";

export default function charts(figure) {
  return ({ charts: list, height }) => {
    for (let place = figure.panels.length; place < list.length; place += 1) {
      figure.panel({ height, basis: 330 }, (pen) => figure.data.charts[place] && drawChart(pen, figure.data.charts[place]));
    }
    figure.panels.forEach((panel, place) => (panel.node.hidden = place >= list.length));
  };
}
