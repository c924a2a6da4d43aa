// The list of sentences: rating, moving and dragging. Users' text is only ever set as text nodes.

const OFF_THE_SCALE = ["1-", "6+"];
const DRAG_FROM_PIXELS = 4;
const SCROLL_MARGIN_PIXELS = 40;

const valueOf = (label) => Number(label[0]) + ({ "+": 0.3, "-": -0.3 }[label[1]] ?? 0);
export const shown = (label) => label.replace("-", "−");

export class Cards {
  /** `changed(message)` is called after each edit, with words for a screen reader. */
  constructor(list, changed) {
    this.list = list;
    this.changed = changed;
    list.addEventListener("click", (event) => this.onClick(event));
    list.addEventListener("keydown", (event) => this.onKey(event));
    list.addEventListener("pointerdown", (event) => this.onPointerDown(event));
  }

  get all() {
    return [...this.list.children];
  }

  /** [id, label] for each sentence, easiest first. */
  get ratings() {
    return this.all.map((card) => [card.dataset.id, card.dataset.label]);
  }

  get agreesWithOrder() {
    const values = this.ratings.filter(([, label]) => label).map(([, label]) => valueOf(label));
    return values.every((value, index) => index === 0 || values[index - 1] <= value);
  }

  show(sentences) {
    this.list.replaceChildren(...sentences.map(createCard));
  }

  /** Marks each card that differs from `saved`, the server's [id, label] pairs. */
  compareWith(saved) {
    this.all.forEach((card, index) => {
      const place = saved.findIndex(([id]) => id === card.dataset.id);
      const label = saved[place][1];
      const differs = label && (label !== card.dataset.label || place !== index);
      card.querySelector(".was").textContent = differs ? `Saved as ${shown(label)}, in place ${place + 1}` : "";
    });
  }

  sort() {
    const value = (card) => (card.dataset.label ? valueOf(card.dataset.label) : 7);
    this.list.append(...this.all.sort((first, second) => value(first) - value(second)));
    this.all[0].focus();
    this.changed("Ordered by rating.");
  }

  rate(card, label) {
    setLabel(card, label);
    this.changed(label ? `Rated ${shown(label)}.` : "Rating removed.");
  }

  toggleSign(card, sign) {
    const [level, present] = card.dataset.label;
    if (!level) this.changed("Choose a level from 1 to 6 first.");
    else if (OFF_THE_SCALE.includes(level + sign)) this.changed("The scale runs from 1 to 6.");
    else this.rate(card, present === sign ? level : level + sign);
  }

  move(card, step) {
    const neighbour = neighbourOf(card, step);
    if (!neighbour) return;
    // The neighbour is what moves, since moving the card itself would take the focus from it.
    if (step < 0) card.after(neighbour);
    else card.before(neighbour);
    this.changed(`Moved to place ${this.all.indexOf(card) + 1} of ${this.all.length}.`);
  }

  onClick({ target }) {
    const card = target.closest(".card");
    const { level, sign, move } = target.dataset;
    if (level) this.rate(card, level);
    else if (sign) this.toggleSign(card, sign);
    else if (move) this.move(card, Number(move));
    else if (target.matches(".reveal")) toggleContext(card);
  }

  onKey(event) {
    const card = event.target.closest(".card");
    if (!card || event.ctrlKey || event.metaKey) return;
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const sign = { "+": "+", "=": "+", "-": "-", "−": "-" }[event.key];
    // The key's place counts too, for layouts whose digits are Arabic or need Shift.
    const level = /^[1-6]$/.exec(event.key)?.[0] ?? /^Digit([1-6])$/.exec(event.code)?.[1];
    if (step && (event.shiftKey || event.altKey)) {
      this.move(card, step);
      card.scrollIntoView({ block: "nearest" });
    } else if (step) neighbourOf(card, step)?.focus();
    else if (event.altKey) return;
    else if (sign) this.toggleSign(card, sign);
    else if (level) this.rate(card, level);
    else if (["Backspace", "Delete"].includes(event.key)) this.rate(card, "");
    else if (event.key.toLowerCase() === "c" || event.code === "KeyC") toggleContext(card);
    else return;
    event.preventDefault();
  }

  onPointerDown(down) {
    const card = down.target.closest(".card");
    // A finger drags by the handle alone, so that it can still scroll.
    const grips = down.pointerType === "mouse" ? !down.target.closest("button, .context") : down.target.matches(".handle");
    if (!card || down.button !== 0 || !grips) return;
    const drag = new AbortController();
    const options = { signal: drag.signal };
    const follow = ({ clientY }) => {
      if (!card.matches(".dragged") && Math.abs(clientY - down.clientY) < DRAG_FROM_PIXELS) return;
      card.classList.add("dragged");
      getSelection().removeAllRanges();
      if (clientY < SCROLL_MARGIN_PIXELS) scrollBy(0, -12);
      if (clientY > innerHeight - SCROLL_MARGIN_PIXELS) scrollBy(0, 12);
      for (const step of [-1, 1]) {
        while (belongsPast(card, step, clientY)) this.move(card, step);
      }
    };
    const drop = () => {
      drag.abort();
      card.classList.remove("dragged");
      card.focus({ preventScroll: true });
    };
    document.addEventListener("pointermove", follow, options);
    document.addEventListener("pointerup", drop, options);
    document.addEventListener("pointercancel", drop, options);
    document.addEventListener("dragstart", (event) => event.preventDefault(), options);
  }
}

function neighbourOf(card, step) {
  return step < 0 ? card.previousElementSibling : card.nextElementSibling;
}

/** Whether the pointer has crossed the middle of the space that the card and its neighbour share.
 * A swap leaves that line where it is, so cards of different heights do not flicker. */
function belongsPast(card, step, y) {
  const neighbour = neighbourOf(card, step);
  if (!neighbour) return false;
  const [one, other] = [card, neighbour].map((element) => element.getBoundingClientRect());
  const middle = (Math.min(one.top, other.top) + Math.max(one.bottom, other.bottom)) / 2;
  return step * (y - middle) > 0;
}

function createCard(sentence) {
  const card = document.getElementById("card").content.firstElementChild.cloneNode(true);
  const [text, context] = card.querySelectorAll(".text, .context");
  card.dataset.id = sentence.id;
  text.id = `text-${sentence.id}`;
  card.setAttribute("aria-labelledby", text.id);
  text.textContent = sentence.text;
  for (const element of [text, context]) {
    element.lang = sentence.language;
    element.dir = sentence.direction;
  }
  const start = sentence.context.indexOf(sentence.text);
  if (start < 0) {
    context.textContent = sentence.context;
  } else {
    const mark = Object.assign(document.createElement("mark"), { textContent: sentence.text });
    context.append(sentence.context.slice(0, start), mark, sentence.context.slice(start + sentence.text.length));
  }
  card.querySelector(".reveal").hidden = !sentence.context;
  setLabel(card, sentence.label);
  return card;
}

function setLabel(card, label) {
  card.dataset.label = label;
  card.classList.remove("missing");
  card.querySelector(".rating").textContent = shown(label) || "?";
  for (const button of card.querySelectorAll("[data-level], [data-sign]")) {
    const { level, sign } = button.dataset;
    button.setAttribute("aria-pressed", label.includes(level ?? sign));
    if (sign) button.setAttribute("aria-disabled", !label || OFF_THE_SCALE.includes(label[0] + sign));
  }
}

function toggleContext(card) {
  const [button, context] = card.querySelectorAll(".reveal, .context");
  if (button.hidden) return;
  context.hidden = !context.hidden;
  button.setAttribute("aria-expanded", !context.hidden);
}
