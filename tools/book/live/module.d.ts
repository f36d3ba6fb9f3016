// What figures.cpp and benchmark.cpp export to the page's script.

interface Snapshot {
  figures: { svg: string; alt: string }[];
  sentence: { tag: string; text: string }[];
}

interface Slider {
  name: string;
  stops: { value: number; text: string }[];
  position: number;
}

type Dot = (a: Float64Array, b: Float64Array) => number;

interface Lanefit {
  getSlider(figure: number, start: number): Slider;
  drawFigure(figure: number, value: number): Snapshot;
  runBenchmark(size: number, expected: string, dot: Dot): Snapshot;
}

declare function loadLanefit(): Promise<Lanefit>;
