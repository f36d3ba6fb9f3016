// Lets the reader answer what quiz.lua marked. Without this script, a quiz is
// a question above a collapsed <details>.
"use strict";
{
  /** @typedef {(isCorrect: boolean, verdict: string) => void} ShowVerdict */

  /** @param {HTMLElement} quiz @param {ShowVerdict} showVerdict */
  const addChoiceButtons = (quiz, showVerdict) => {
    const letter = quiz.dataset.answer ?? "";
    const answer = letter.charCodeAt(0) - "a".charCodeAt(0);
    const buttons = [...quiz.querySelectorAll(".choices li")].map((item) => {
      const button = document.createElement("button");
      button.append(...item.childNodes);
      return item.appendChild(button);
    });
    buttons.forEach((button, index) =>
      button.addEventListener("click", () => {
        if (button.hasAttribute("aria-disabled")) return;
        // A disabled button would lose the keyboard focus.
        for (const each of buttons) each.setAttribute("aria-disabled", "true");
        const isCorrect = index === answer;
        buttons[answer].className = "right";
        if (!isCorrect) button.className = "wrong";
        showVerdict(isCorrect, isCorrect ? "Right." : `No, the answer is ${letter}.`);
      }),
    );
  };

  /** @param {HTMLElement} quiz @param {ShowVerdict} showVerdict */
  const addNumberInput = (quiz, showVerdict) => {
    const form = document.createElement("form");
    form.innerHTML = `<input type="number" step="any" required
      aria-label="Your guess" placeholder="Your guess"><button>Check</button>`;
    const input = /** @type {HTMLInputElement} */ (form.elements[0]);
    input.after(quiz.dataset.unit ?? "");
    quiz.querySelector(".verdict")?.before(form);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const measured = Number(quiz.dataset.measured);
      const error = input.valueAsNumber - measured;
      const isClose = Math.abs(error) <= Math.abs(measured) / 4;
      const direction = error > 0 ? "Too high." : "Too low.";
      showVerdict(isClose, isClose ? "Right, to within a quarter." : direction);
    });
  };

  for (const quiz of document.querySelectorAll("div")) {
    const details = quiz.querySelector("details");
    if (!quiz.classList.contains("quiz") || !details) continue;
    const status = document.createElement("p");
    status.className = "verdict";
    status.setAttribute("role", "status");
    details.before(status);
    /** @type {ShowVerdict} */
    const showVerdict = (isCorrect, verdict) => {
      status.className = `verdict ${isCorrect ? "right" : "wrong"}`;
      status.textContent = verdict;
      details.open = true;
    };
    if (quiz.dataset.answer) addChoiceButtons(quiz, showVerdict);
    else if (quiz.dataset.measured) addNumberInput(quiz, showVerdict);
  }

  // The print stylesheet also opens <details>, but only in new browsers.
  addEventListener("beforeprint", () => {
    const closed = document.querySelectorAll("details:not([open])");
    const toggleDetails = () => closed.forEach((details) => details.toggleAttribute("open"));
    toggleDetails();
    addEventListener("afterprint", toggleDetails, { once: true });
  });
}
