// The part of a canvas's interface that our drawing uses, writing SVG elements in place of pixels.
const TURN = 2 * Math.PI;
const ANCHORS = { left: "start", center: "middle", right: "end" };

export function svgElement(tag, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) if (value !== undefined) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const short = (value) => +value.toFixed(2);

export class SvgContext {
  globalAlpha = 1;
  lineWidth = 1;
  dash = [];
  transform = "";
  #path = "";
  #saved = [];
  #ruler = document.createElement("canvas").getContext("2d");
  #ids = 0;

  /** `prefix` keeps this picture's ids apart from those of others in the same file. */
  constructor(prefix) {
    this.prefix = prefix;
    this.root = this.parent = svgElement("g", { "stroke-linejoin": "round" });
  }

  save() {
    this.#saved.push({ ...this });
  }

  restore() {
    Object.assign(this, this.#saved.pop());
  }

  translate(x, y) {
    this.transform += `translate(${short(x)} ${short(y)})`;
  }

  rotate(angle) {
    if (angle) this.transform += `rotate(${short((360 * angle) / TURN)})`;
  }

  setLineDash(dash) {
    this.dash = dash;
  }

  beginPath() {
    this.#path = "";
  }

  moveTo(x, y) {
    this.#add("M", x, y);
  }

  lineTo(x, y) {
    this.#add(this.#path ? "L" : "M", x, y);
  }

  quadraticCurveTo(...points) {
    this.#add("Q", ...points);
  }

  bezierCurveTo(...points) {
    this.#add("C", ...points);
  }

  closePath() {
    if (this.#path) this.#add("Z");
  }

  rect(x, y, width, height) {
    this.#path += `M${short(x)} ${short(y)}h${short(width)}v${short(height)}h${short(-width)}Z`;
  }

  roundRect(x, y, width, height, radius) {
    const [left, right, top, bottom] = [x + radius, x + width - radius, y + radius, y + height - radius];
    this.moveTo(right, y + height);
    [
      [left, bottom],
      [left, top],
      [right, top],
      [right, bottom],
    ].forEach((corner, at) => this.arc(...corner, radius, ((at + 1) * TURN) / 4, ((at + 2) * TURN) / 4));
    this.closePath();
  }

  arc(x, y, radius, from, to, anticlockwise) {
    this.ellipse(x, y, radius, radius, 0, from, to, anticlockwise);
  }

  ellipse(x, y, long, wide, tilt, from, to, anticlockwise = false) {
    const sign = anticlockwise ? -1 : 1;
    const span = sign * (to - from);
    const sweep = sign * (span >= TURN - 1e-9 ? TURN : ((span % TURN) + TURN) % TURN);
    const at = (angle) => {
      const [along, across] = [long * Math.cos(angle), wide * Math.sin(angle)];
      return [
        x + along * Math.cos(tilt) - across * Math.sin(tilt),
        y + along * Math.sin(tilt) + across * Math.cos(tilt),
      ];
    };
    this.lineTo(...at(from));
    // One SVG arc cannot be a whole ellipse, so long ones go in thirds.
    const parts = Math.ceil((3 * Math.abs(sweep)) / TURN);
    for (let part = 1; part <= parts; part += 1) {
      this.#add("A", long, wide, (360 * tilt) / TURN, 0, Number(!anticlockwise), ...at(from + (part * sweep) / parts));
    }
  }

  fill(rule) {
    if (this.#path) this.#draw("path", { d: this.#path, fill: this.fillStyle, "fill-rule": rule });
  }

  stroke() {
    if (this.#path) this.#draw("path", { d: this.#path, ...this.#stroked() });
  }

  clip() {
    const id = this.#define("clipPath", {}, svgElement("path", { d: this.#path })).id;
    this.parent = this.parent.appendChild(svgElement("g", { "clip-path": `url(#${id})` }));
  }

  createRadialGradient(fx, fy, fr, cx, cy, r) {
    const gradient = this.#define("radialGradient", { gradientUnits: "userSpaceOnUse", fx, fy, fr, cx, cy, r });
    const addColorStop = (offset, colour) => gradient.append(svgElement("stop", { offset, "stop-color": colour }));
    return { addColorStop, toString: () => `url(#${gradient.id})` };
  }

  measureText(text) {
    this.#ruler.font = this.font;
    return this.#ruler.measureText(text);
  }

  fillText(text, x, y) {
    this.#write(text, x, y, { fill: this.fillStyle });
  }

  strokeText(text, x, y) {
    this.#write(text, x, y, this.#stroked());
  }

  #write(text, x, y, paint) {
    const [, weight, size, family] = this.font.match(/(\d+) ([\d.]+)px (.*)/);
    const font = { "font-weight": weight > 500 ? "bold" : undefined, "font-size": size, "font-family": family };
    // Drawing programs ignore dominant-baseline, so the text is centred by hand.
    this.#draw(
      "text",
      { x, y: short(y + 0.35 * size), "text-anchor": ANCHORS[this.textAlign], ...font, ...paint },
      text,
    );
  }

  #stroked() {
    return {
      fill: "none",
      stroke: this.strokeStyle,
      "stroke-width": this.lineWidth,
      "stroke-dasharray": this.dash.join(" ") || undefined,
    };
  }

  #add(verb, ...numbers) {
    if (numbers.every(Number.isFinite)) this.#path += verb + numbers.map(short).join(" ");
  }

  #define(tag, attributes, ...children) {
    this.#ids += 1;
    return this.root.appendChild(svgElement(tag, { id: `${this.prefix}-${this.#ids}`, ...attributes }, ...children));
  }

  #draw(tag, attributes, ...children) {
    const shared = {
      opacity: this.globalAlpha < 1 ? +this.globalAlpha.toFixed(3) : undefined,
      transform: this.transform || undefined,
    };
    this.parent.append(svgElement(tag, { ...attributes, ...shared }, ...children));
  }
}
