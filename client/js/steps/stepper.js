// Shows reasoning one line at a time, with Back and Next. Nudges, Walk through, What do I know? and
// Overlooked all use it, each beside a board on which its owner draws the line.

/** @import { Action, Mode, Setup, Step } from "../types.js" */
/** @import { Frame } from "./frames.js" */
import { t } from "../language.js";
import { announce } from "../view/announce.js";
import { element, setBusy, setText } from "../view/dom.js";
import { framesOf } from "./frames.js";
import { drawn, spoken } from "./view.js";

/** Every line of every step. @param {Setup} setup @param {Step[]} steps */
export const allFrames = (setup, steps) =>
  steps.flatMap((_, at) =>
    framesOf(
      setup,
      steps,
      at,
      t("Step {number} of {steps}", { number: at + 1, steps: steps.length }),
    ),
  );

/** @param {string} name @param {string} label @param {() => void} press */
function button(name, label, press) {
  const node = element("button", { type: "button", class: `button ${name}` }, label);
  node.addEventListener("click", press);
  return node;
}

export class Stepper {
  /** @type {Frame[]} */
  #frames = [];
  #at = 0;
  /** @type {Mode} */
  #mode = "random";
  /** @type {Action | undefined} */
  #finish;
  #onShow;
  #heading = element("b");
  #depth = element("span", { class: "supposing" });
  #place = element("span", { class: "place" });
  #text = element("p");
  #log = element("div", { class: "unseen", role: "log" });
  #back = button("back", t("Back"), () => this.move(-1));
  // This button does not lie where Nudge was, so a double tap on Nudge cannot accept it unread.
  #last = button("finish", "", () => this.#finish?.run());
  #next = button("next primary", t("Next"), () => this.move(1));

  /**
   * @param {HTMLElement} place Gets the controls. @param {(frame: Frame) => void} onShow
   * @param {() => void} [onClose] If it is given, there is a Close button.
   */
  constructor(place, onShow, onClose) {
    this.#onShow = onShow;
    const top = element("div", { class: "about" }, this.#heading, this.#depth, this.#place);
    if (onClose) {
      const cross = element("button", { type: "button", class: "close", "aria-label": t("Close") });
      top.appendChild(cross).addEventListener("click", onClose);
    }
    // A screen reader may ignore a live region that has only just appeared, so the buttons that get
    // the focus are also described by the line.
    this.#text.id = `${place.id}-line`;
    for (const each of [this.#last, this.#next])
      each.setAttribute("aria-describedby", this.#text.id);
    const actions = element("div", { class: "actions" }, this.#back, this.#last, this.#next);
    place.append(element("div", { class: "said" }, top, this.#text), actions, this.#log);
    place.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (step && !event.altKey) this.move(step);
    });
  }

  /** @param {Mode} mode @param {Frame[]} frames @param {Action} [finish] A button to end with. */
  start(mode, frames, finish) {
    this.#mode = mode;
    this.#frames = frames;
    this.#finish = finish;
    this.#show(0);
    (this.#next.hidden ? this.#last : this.#next).focus({ preventScroll: true });
  }

  /** @param {number} step */
  move(step) {
    if (this.#frames[this.#at + step]) this.#show(this.#at + step);
  }

  /** Goes to the next line, and from the last one finishes. */
  advance() {
    if (this.#at + 1 < this.#frames.length) this.move(1);
    else this.#finish?.run();
  }

  /** @param {number} at */
  #show(at) {
    const frame = /** @type {Frame} */ (this.#frames[at]);
    const isLast = at === this.#frames.length - 1;
    const ofStep = this.#frames.filter(({ heading }) => heading === frame.heading);
    const hadFocus = document.activeElement === this.#next;
    this.#at = at;
    setText(this.#heading, frame.heading);
    setText(this.#depth, ["", t("Supposing"), t("In one case")][frame.depth] ?? "");
    setText(this.#place, ofStep.length > 1 ? `${ofStep.indexOf(frame) + 1}/${ofStep.length}` : "");
    this.#text.replaceChildren(drawn(this.#mode, frame.words));
    setBusy(this.#back, at === 0);
    setBusy(this.#next, isLast);
    setText(this.#last, this.#finish?.label ?? "");
    this.#last.hidden = !this.#finish;
    this.#last.classList.toggle("primary", isLast);
    this.#back.hidden = this.#frames.length === 1;
    this.#next.hidden = this.#back.hidden || (isLast && Boolean(this.#finish));
    if (hadFocus && this.#next.hidden) this.#last.focus({ preventScroll: true });
    this.#onShow(frame);
    announce(spoken(this.#mode, frame.words), this.#log);
  }
}
