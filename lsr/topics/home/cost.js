// Bars for the customers that each case needs. A case that has not been measured yet is the reader's to guess.
import { short } from "../../figures/web/format.js";

/** @type {Script<Py.CostPicture>} */
export default function cost(board) {
  board.panel({}, (pen) => {
    const { em } = pen;
    const { title, bars } = board.data;
    const box = pen.heading(title);
    const pitch = Math.min(9 * em, box.height / bars.length);
    // The first bar takes a fifth of the width at most, which leaves room for a guess of four times as many.
    const ends = bars.flatMap(({ customers }) => customers);
    const unit = (box.width - 8.2 * em) / Math.max(5 * ends[0], ...ends);
    const told = bars.map(({ label, customers }, row) => {
      const [y, height] = [box.y + row * pitch + 2.6 * em, Math.min(3.4 * em, pitch - 3 * em)];
      const middle = y + height / 2;
      pen.text(label, [0, y - 0.9 * em], { align: "left", size: 1.2 });
      if (!customers.length) {
        pen.text("?", [0.3 * em, middle], { align: "left", size: 1.8, bold: true, colour: "accent" });
        return `${label}: not shown yet`;
      }
      const [size, low, high] = customers;
      pen.box({ x: 0, y, width: size * unit, height }, { fill: "proper", alpha: 0.55 });
      pen.line([[low * unit, middle], [high * unit, middle]], { colour: "ink", width: 1.5 }); // prettier-ignore
      for (const x of [low * unit, high * unit]) pen.line([[x, middle - 5], [x, middle + 5]], { colour: "ink", width: 1.5 }); // prettier-ignore
      const [range, after] = [`${short(low)} to ${short(high)}`, high * unit + 0.6 * em];
      pen.text(short(size), [after, middle - 0.55 * em], { align: "left", bold: true, size: 1.4 });
      pen.text(range, [after, middle + 0.8 * em], { align: "left", colour: "muted", size: 0.93 });
      return `${label}: ${short(size)} (${range})`;
    });
    pen.describe(`${title}. ${told.join("; ")}.`);
  });
}
