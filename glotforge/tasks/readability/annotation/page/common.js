// What both pages need: calling the server, keeping up with it, and showing messages.

const DOUBLE_TAP_MILLISECONDS = 600;
const REFRESH_MILLISECONDS = 30_000;
const TIMEOUT_MILLISECONDS = 60_000;
const NO_ANSWER = "The server does not answer. Your work stays in this tab: start glotforge annotate again, and open its new address here.";

const token = new URLSearchParams(location.search).get("token");
const otherTabs = new BroadcastChannel("saved");
let calls = 0;
let settled;
let refreshError;

export let isWaiting = false;
export const byId = (id) => document.getElementById(id);
export const announceSave = () => otherTabs.postMessage(null);
/** Keeps a right-to-left name from reordering the words around it. */
export const isolated = (name) => `\u2068${name}\u2069`;

/** Children that are strings become text nodes, never markup. */
export function element(tag, properties, ...children) {
  const created = Object.assign(document.createElement(tag), properties);
  created.append(...children);
  return created;
}

export function say(message, error = "") {
  byId("status").textContent = message;
  byId("error").textContent = error;
}

/** After the page changes under the pointer, the second half of a double tap must hit nothing. */
export function settle() {
  document.body.classList.add("settling");
  clearTimeout(settled);
  settled = setTimeout(() => document.body.classList.remove("settling"), DOUBLE_TAP_MILLISECONDS);
}

export const isSettling = () => document.body.classList.contains("settling");

async function post(path, body) {
  const headers = { "Content-Type": "application/json", "X-Glotforge-Token": token };
  const signal = AbortSignal.timeout(TIMEOUT_MILLISECONDS);
  try {
    return await (await fetch(path, { method: "POST", headers, body: JSON.stringify(body), signal })).json();
  } catch {
    return { error: NO_ANSWER };
  }
}

/** The server's answer, or null once the reason has been shown. One call runs at a time. */
export async function call(path, body, meanwhile = "Loading…") {
  if (isWaiting) return null;
  isWaiting = true;
  calls += 1;
  say(meanwhile);
  const answer = await post(path, body);
  isWaiting = false;
  refreshError = null;
  say("", answer.error);
  return answer.error ? null : answer;
}

/** Asks again from time to time, when the tab is looked at and when another saves. Returns what asks now. */
export function keepFresh(path, bodyOrNull, show) {
  const refresh = async () => {
    const body = bodyOrNull();
    if (!body || isWaiting) return;
    const turn = ++calls;
    const answer = await post(path, body);
    if (turn !== calls || !bodyOrNull()) return; // Something newer was asked meanwhile.
    const shownError = byId("error").textContent;
    if (!shownError || shownError === refreshError) byId("error").textContent = refreshError = answer.error ?? "";
    if (!answer.error) show(answer);
  };
  const refreshIfVisible = () => document.hidden || refresh();
  otherTabs.addEventListener("message", refreshIfVisible);
  addEventListener("focus", refreshIfVisible);
  document.addEventListener("visibilitychange", refreshIfVisible);
  setInterval(refreshIfVisible, REFRESH_MILLISECONDS);
  return refresh;
}

// A tap that hits nothing would still take the focus away.
addEventListener("mousedown", (event) => isSettling() && event.preventDefault());
// The messages are fixed to the screen's lower edge, so the page leaves room for them.
new ResizeObserver(([{ target }]) => {
  requestAnimationFrame(() => document.documentElement.style.setProperty("--messages", `${target.offsetHeight}px`));
}).observe(byId("messages"));
