// The part of a canvas's interface that our drawing uses, writing SVG elements in place of pixels.
const TURN = 2 * Math.PI;
/** @type {Record<string, string>} */
const ANCHORS = { left: "start", center: "middle", right: "end" };

/** @typedef {Record<string, string | number | undefined>} Attributes */

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => SVGElement} */
export function svgElement(tag, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes))
    if (value !== undefined) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** @param {number} value */
const short = (value) => +value.toFixed(2);

export class SvgContext {
  globalAlpha = 1;
  lineWidth = 1;
  /** @type {number[]} */
  dash = [];
  fillStyle = "";
  strokeStyle = "";
  font = "";
  textAlign = "center";
  transform = "";
  #path = "";
  /** @type {object[]} */
  #saved = [];
  #ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  #ids = 0;

  /** `prefix` keeps this picture's ids apart from those of others in the same file. @param {string} prefix */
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

  /** @type {CanvasRenderingContext2D["translate"]} */
  translate(x, y) {
    this.transform += `translate(${short(x)} ${short(y)})`;
  }

  /** @type {CanvasRenderingContext2D["rotate"]} */
  rotate(angle) {
    if (angle) this.transform += `rotate(${short((360 * angle) / TURN)})`;
  }

  /** @param {number[]} dash */
  setLineDash(dash) {
    this.dash = dash;
  }

  beginPath() {
    this.#path = "";
  }

  /** @type {CanvasRenderingContext2D["moveTo"]} */
  moveTo(x, y) {
    this.#add("M", x, y);
  }

  /** @type {CanvasRenderingContext2D["lineTo"]} */
  lineTo(x, y) {
    this.#add(this.#path ? "L" : "M", x, y);
  }

  /** @type {CanvasRenderingContext2D["quadraticCurveTo"]} */
  quadraticCurveTo(...points) {
    this.#add("Q", ...points);
  }

  /** @type {CanvasRenderingContext2D["bezierCurveTo"]} */
  bezierCurveTo(...points) {
    this.#add("C", ...points);
  }

  closePath() {
    if (this.#path) this.#add("Z");
  }

  /** @type {CanvasRenderingContext2D["rect"]} */
  rect(x, y, width, height) {
    this.#path += `M${short(x)} ${short(y)}h${short(width)}v${short(height)}h${short(-width)}Z`;
  }

  /** @type {(x: number, y: number, width: number, height: number, radius: number) => void} */
  roundRect(x, y, width, height, radius) {
    const [left, right, top, bottom] = [x + radius, x + width - radius, y + radius, y + height - radius];
    this.moveTo(right, y + height);
    [
      [left, bottom],
      [left, top],
      [right, top],
      [right, bottom],
    ].forEach((corner, at) => this.arc(corner[0], corner[1], radius, ((at + 1) * TURN) / 4, ((at + 2) * TURN) / 4));
    this.closePath();
  }

  /** @type {CanvasRenderingContext2D["arc"]} */
  arc(x, y, radius, from, to, anticlockwise) {
    this.ellipse(x, y, radius, radius, 0, from, to, anticlockwise);
  }

  /** @type {CanvasRenderingContext2D["ellipse"]} */
  ellipse(x, y, long, wide, tilt, from, to, anticlockwise = false) {
    const sign = anticlockwise ? -1 : 1;
    const span = sign * (to - from);
    const sweep = sign * (span >= TURN - 1e-9 ? TURN : ((span % TURN) + TURN) % TURN);
    /** @type {(angle: number) => [number, number]} */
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

  /** @param {string} [rule] */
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

  /** @type {(fx: number, fy: number, fr: number, cx: number, cy: number, r: number) => object} */
  createRadialGradient(fx, fy, fr, cx, cy, r) {
    const gradient = this.#define("radialGradient", { gradientUnits: "userSpaceOnUse", fx, fy, fr, cx, cy, r });
    /** @type {(offset: number, colour: string) => void} */
    const addColorStop = (offset, colour) => gradient.append(svgElement("stop", { offset, "stop-color": colour }));
    return { addColorStop, toString: () => `url(#${gradient.id})` };
  }

  /** @type {CanvasRenderingContext2D["measureText"]} */
  measureText(text) {
    this.#ruler.font = this.font;
    return this.#ruler.measureText(text);
  }

  /** @type {CanvasRenderingContext2D["fillText"]} */
  fillText(text, x, y) {
    this.#write(text, x, y, { fill: this.fillStyle });
  }

  /** @type {CanvasRenderingContext2D["strokeText"]} */
  strokeText(text, x, y) {
    this.#write(text, x, y, this.#stroked());
  }

  /** @type {(text: string, x: number, y: number, paint: Attributes) => void} */
  #write(text, x, y, paint) {
    const [, weight, size, family] = this.font.match(/(\d+) ([\d.]+)px (.*)/) ?? [];
    const font = { "font-weight": Number(weight) > 500 ? "bold" : undefined, "font-size": size, "font-family": family };
    // Drawing programs ignore dominant-baseline, so the text is centred by hand.
    this.#draw(
      "text",
      { x, y: short(y + 0.35 * Number(size)), "text-anchor": ANCHORS[this.textAlign], ...font, ...paint },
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

  /** @type {(verb: string, ...numbers: number[]) => void} */
  #add(verb, ...numbers) {
    if (numbers.every(Number.isFinite)) this.#path += verb + numbers.map(short).join(" ");
  }

  /** @type {typeof svgElement} */
  #define(tag, attributes, ...children) {
    this.#ids += 1;
    return this.root.appendChild(svgElement(tag, { id: `${this.prefix}-${this.#ids}`, ...attributes }, ...children));
  }

  /** @type {(...parts: Parameters<typeof svgElement>) => void} */
  #draw(tag, attributes, ...children) {
    const shared = {
      opacity: this.globalAlpha < 1 ? +this.globalAlpha.toFixed(3) : undefined,
      transform: this.transform || undefined,
    };
    this.parent.append(svgElement(tag, { ...attributes, ...shared }, ...children));
  }
}
