// Line charts and legends.

export const COLORS = [
  "#58a6ff", "#ffb454", "#56d4a0", "#ff7b9c", "#c49bff", "#e3e96a", "#5fd7e8", "#d9a384",
];

/** Replaces an element's content with [color, text] entries. */
export function showLegend(element, entries) {
  element.replaceChildren(...entries.map(([color, text]) => {
    const entry = document.createElement("span");
    const swatch = document.createElement("i");
    swatch.style.background = color;
    entry.append(swatch, text);
    return entry;
  }));
}

export class Chart {
  #canvas;

  constructor(canvas) {
    this.#canvas = canvas;
  }

  /** Takes { seconds, values } for each moment, with one value for each named line. */
  show(samples) {
    const { seconds, values } = samples.at(-1);
    this.#draw(samples, seconds, Object.keys(values));
    showLegend(
      this.#canvas.nextElementSibling,
      Object.entries(values).map(([name, value], i) => [COLORS[i], `${name} ${value.toFixed(2)}`]));
  }

  #draw(samples, now, names) {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    this.#canvas.width = width * devicePixelRatio;
    this.#canvas.height = height * devicePixelRatio;
    const pen = this.#canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);

    const highest = Math.max(0.01, ...samples.flatMap(s => Object.values(s.values)));
    const decade = 10 ** Math.floor(Math.log10(highest));
    const top = [1, 2, 5, 10].map(step => step * decade).find(step => step >= highest);
    const span = Math.max(10, now - samples[0].seconds);
    const left = 36;
    const x = seconds => width - (now - seconds) / span * (width - left);
    const y = value => height - 6 - value / top * (height - 12);

    pen.font = "10px system-ui, sans-serif";
    pen.textAlign = "right";
    for (const level of [0, top / 2, top]) {
      pen.fillStyle = "#2b3340";
      pen.fillRect(left, y(level), width, 1);
      pen.fillStyle = "#97a3b4";
      pen.fillText(Number(level.toPrecision(2)), left - 4, y(level) + 3);
    }
    pen.lineWidth = 1.5;
    names.forEach((name, i) => {
      pen.beginPath();
      samples.forEach(s => pen.lineTo(x(s.seconds), y(s.values[name])));
      pen.strokeStyle = COLORS[i];
      pen.stroke();
    });
  }
}
