import { element } from "./dom.js";
import { Pen } from "./pen.js";

const SCALE = 3;
const MARGIN = 16;

/** Download the figure's panels and numbers as one PNG, drawn afresh at a size fit for slides. */
export function saveImage(figure) {
  const panels = figure.panels.filter((panel) => panel.width > 0);
  const frame = figure.body.getBoundingClientRect();
  const boxes = panels.map((panel) => panel.node.getBoundingClientRect());
  const top = Math.min(...boxes.map((box) => box.top));
  const summary = figure.numbers.map(({ label, value, note }) => `${label}: ${value}${note ? ` (${note})` : ""}`).join("  ·  ");
  const sheet = document.createElement("canvas");
  const open = (height) => new Pen(sheet, frame.width + 2 * MARGIN, height, SCALE, figure.theme);
  const above = summary ? open(1).paragraph(summary, [MARGIN, MARGIN], frame.width) + MARGIN / 2 : MARGIN;
  const pen = open(above + Math.max(...boxes.map((box) => box.bottom)) - top + MARGIN);
  pen.box({ x: 0, y: 0, width: pen.width, height: pen.height }, { fill: "paper" });
  pen.paragraph(summary, [MARGIN, MARGIN], frame.width);
  panels.forEach((panel, index) => {
    const picture = document.createElement("canvas");
    panel.paintOn(picture, SCALE);
    const { left, top: y } = boxes[index];
    pen.context.drawImage(picture, MARGIN + left - frame.left, above + y - top, panel.width, panel.height);
  });
  element("a", { href: sheet.toDataURL(), download: `${figure.kind}.png` }).click();
}
