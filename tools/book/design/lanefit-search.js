// Searches the index that search.lua wrote, as the reader types.
"use strict";
{
  /**
   * @typedef {object} Entry
   * @property {"term" | "name" | "lesson" | "other"} kind
   * @property {string} page
   * @property {string} address
   * @property {string} title
   * @property {string} text
   */

  const MAX_RESULTS = 40;

  /** "Z-Score" and "z score" are the same. @param {string} text */
  const normalizeText = (text) => text.toLowerCase().replaceAll("-", " ");

  /** @type {Entry[]} */
  const index = Reflect.get(self, "bookIndex");

  /** @param {Entry} entry */
  const isDefinition = ({ kind }) => kind === "term" || kind === "name";

  /**
   * A title counts for more than text, and a lesson than source. 0 is no match.
   * @param {Entry} entry
   * @param {string[]} words
   */
  const scoreEntry = (entry, words) => {
    const phrase = words.join(" ");
    const title = normalizeText(entry.title);
    const text = isDefinition(entry) ? "" : normalizeText(entry.text);
    const weight = { term: 9, lesson: 3, other: 1, name: 0.5 }[entry.kind];
    if (title === phrase || `${title}s` === phrase) return 100 + weight;
    if (title.includes(phrase)) return 4 * weight;
    if (text.includes(phrase)) return 2 * weight;
    const hasAll = words.every((word) => `${title} ${text}`.includes(word));
    return hasAll ? weight / 2 : 0;
  };

  /** @param {string} tag @param {(Node | string)[]} children */
  const createElement = (tag, ...children) => {
    const element = document.createElement(tag);
    element.append(...children);
    return element;
  };

  /**
   * The text around the first match.
   * @param {Entry} entry
   * @param {string[]} words
   */
  const renderExcerpt = ({ kind, text }, words) => {
    const found =
      [words.join(" "), ...words].find((w) => normalizeText(text).includes(w)) ?? "";
    const start = normalizeText(text).indexOf(found);
    const end = start + found.length;
    const margin = kind === "term" ? text.length : 110;
    const from = start > margin ? text.lastIndexOf(" ", start - margin) + 1 : 0;
    const to = text.indexOf(" ", end + margin);
    return createElement(
      "p",
      (from > 0 ? "… " : "") + text.slice(from, start),
      createElement("mark", text.slice(start, end)),
      to < 0 ? text.slice(end) : `${text.slice(end, to)} …`,
    );
  };

  /** @param {Entry} entry @param {string[]} words */
  const renderResult = (entry, words) => {
    const link = createElement("a", entry.title);
    link.setAttribute("href", entry.address);
    const prefix = isDefinition(entry) ? "Defined in " : "";
    const origin = createElement("small", prefix + entry.page);
    return createElement("li", link, origin, renderExcerpt(entry, words));
  };

  const form = document.forms[0];
  const input = /** @type {HTMLInputElement} */ (form.elements[0]);

  const updateResults = () => {
    const words = normalizeText(input.value).split(" ").filter(Boolean);
    const found = (words.length > 0 ? index : [])
      .map((entry) => ({ entry, score: scoreEntry(entry, words) }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score);
    const shown = found.slice(0, MAX_RESULTS);
    const count =
      found.length > shown.length
        ? `The best ${shown.length} of ${found.length} places.`
        : `Found in ${found.length} place${found.length === 1 ? "" : "s"}.`;
    document
      .querySelector("[role=status]")
      ?.replaceChildren(words.length > 0 ? count : "");
    document
      .querySelector(".results")
      ?.replaceChildren(...shown.map(({ entry }) => renderResult(entry, words)));
  };

  // Enter puts the query in the URL. Going back restores the input, and
  // only then is the page shown.
  input.value = new URLSearchParams(location.search).get("q") ?? "";
  input.addEventListener("input", updateResults);
  addEventListener("pageshow", updateResults);
  form.hidden = false;
  input.focus();
}
