// Connects a page's controls to its WebAssembly module, which does the rest.
/// <reference path="module.d.ts" />
"use strict";

{
  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
   * @returns {HTMLElementTagNameMap[Tag]}
   */
  const createElement = (tag, properties = {}) =>
    Object.assign(document.createElement(tag), properties);

  /** @type {(root: Element, selector: string) => HTMLElement} */
  const findChild = (root, selector) =>
    /** @type {HTMLElement} */ (root.querySelector(selector));

  /**
   * The old images stay until the new ones are ready, so nothing flickers.
   * @type {(snapshot: Snapshot, figureGrid: Element, caption: Element) => Promise<void>}
   */
  const showSnapshot = async ({ figures, sentence }, figureGrid, caption) => {
    const images = figures.map(({ svg, alt }) =>
      createElement("img", { alt, src: `data:image/svg+xml,${encodeURIComponent(svg)}` }),
    );
    await Promise.all(images.map((image) => image.decode()));
    figureGrid.replaceChildren(
      ...images.map((image) => {
        const frame = createElement("div", { className: "figure" });
        frame.append(image);
        return frame;
      }),
    );
    caption.replaceChildren(
      ...sentence.map(({ tag, text }) =>
        Object.assign(document.createElement(tag), { textContent: text }),
      ),
    );
  };

  /** @type {(root: HTMLElement, module: Lanefit) => Promise<void>} */
  const addSlider = async (root, module) => {
    const figure = Number(root.dataset.figure);
    const { name, stops, position } = module.getSlider(figure, Number(root.dataset.start));
    const figureGrid = createElement("div", { className: "live-figures" });
    const caption = createElement("p", { ariaLive: "polite" });
    const readout = createElement("span");
    const slider = createElement("input", {
      type: "range",
      max: String(stops.length - 1),
      value: String(position),
      ariaLabel: name,
    });

    // Input events during a repaint are dropped, except the last.
    const redrawFigures = async () => {
      if (root.ariaBusy) return;
      root.ariaBusy = "true";
      try {
        for (let drawn = ""; drawn !== slider.value; ) {
          drawn = slider.value;
          const { value, text } = stops[Number(drawn)];
          await showSnapshot(module.drawFigure(figure, value), figureGrid, caption);
          readout.textContent = slider.ariaValueText = `${name} = ${text}`;
        }
      } finally {
        root.ariaBusy = null;
      }
    };
    slider.addEventListener("input", redrawFigures);
    await redrawFigures();

    const control = createElement("div", { className: "live-control" });
    control.append(readout, slider);
    root.replaceChildren(figureGrid, control, caption);
  };

  /** @type {Dot} */
  const dot = (a, b) => {
    let sum = 0;
    for (let j = 0; j < a.length; ++j) sum += a[j] * b[j];
    return sum;
  };

  /**
   * Runs in a worker, so the page stays responsive and the memory is freed.
   * @type {(button: HTMLButtonElement) => Promise<Snapshot>}
   */
  const runBenchmark = ({ value, dataset }) => {
    const source = `(${loadLanefit})()
      .then((module) => module.runBenchmark(${value}, "${dataset.expected}", ${dot}))
      .then((snapshot) => postMessage(snapshot))
      .catch(reportError)`;
    const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    const worker = new Worker(url);
    return new Promise((resolve, reject) => {
      worker.onmessage = (message) => resolve(message.data);
      worker.onerror = reject;
    }).finally(() => {
      worker.terminate();
      URL.revokeObjectURL(url);
    });
  };

  /** @param {Element} root */
  const addBenchmark = (root) => {
    const buttons = [...root.querySelectorAll("button")];
    /** @param {boolean} running */
    const setRunning = (running) => {
      findChild(root, ".benchmark-running").hidden = !running;
      for (const button of buttons) button.disabled = running;
    };
    for (const button of buttons) {
      button.addEventListener("click", async () => {
        setRunning(true);
        findChild(root, ".benchmark-failed").hidden = true;
        try {
          const result = await runBenchmark(button);
          const figures = findChild(root, ".benchmark-figures");
          await showSnapshot(result, figures, findChild(root, ".benchmark-result"));
        } catch {
          findChild(root, ".benchmark-failed").hidden = false;
        }
        setRunning(false);
      });
    }
    findChild(root, ".benchmark-buttons").hidden = false;
  };

  document.querySelectorAll(".benchmark").forEach(addBenchmark);

  // Where the module cannot run, the static figures remain.
  const roots = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".live"));
  if (roots.length > 0) {
    loadLanefit().then((module) => roots.forEach((root) => addSlider(root, module)));
  }
}
