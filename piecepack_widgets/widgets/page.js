// What a widget needs of the page round it: painted frames, single clicks, keys, focus and full
// screen. page.py is the other end.
const DOUBLE_CLICK = 500; // milliseconds
const DOUBLE_TAP = 350;
const HOLD = 500;
const ANSWER = 1000; // the longest that a click's frame usually takes
const SETTLING = [0, 150, 400];
const FINGER = 24; // pixels
const SLACK = 4; // pixels that may be cut off unnoticed
const TYPING = "input:not([type=checkbox]), textarea, select";
const REPEATING = ["u", "r", "s", "+", "=", "-"];

const isShown = (node) => node.checkVisibility({ visibilityProperty: true });
const isUsable = (node) => node.isConnected && !node.disabled && isShown(node);

// A table can be inside a lesson or an explorer, and each minds only its own controls.
const owns = (root, node) => node.closest(".pw-root") === root;
const usable = (root, selector) =>
  [...root.querySelectorAll(selector)].filter((node) => owns(root, node) && isUsable(node));

function focusBoard(root) {
  const board = [...root.querySelectorAll(".pw-layer")].find(isShown);
  (board ?? root).focus({ preventScroll: true });
}

function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Shift+Enter scrolls to the next cell, which leaves the words above a tall output off the screen.
function keepInstructionsInView(root) {
  const cell = root.closest(".jp-Cell");
  if (!cell?.nextElementSibling?.matches(".jp-mod-active")) return;
  const above = cell.previousElementSibling;
  const words = above?.matches(".jp-MarkdownCell") ? (above.querySelector("p") ?? above) : cell;
  const scroll = () => {
    root.scrollIntoView({ block: "nearest" });
    const paneTop = cell.closest(".jp-WindowedPanel-outer")?.getBoundingClientRect().top ?? 0;
    if (words.getBoundingClientRect().top < paneTop) words.scrollIntoView({ block: "start" });
  };
  // JupyterLab holds the next cell in place for as long as the output is growing.
  for (const delay of SETTLING) setTimeout(scroll, delay);
}

// The second half of a double click would press whatever has just appeared under the pointer.
function dropSecondClicks(root, on) {
  let last = { timeStamp: -Infinity };
  let pressedAt = 0;
  on(
    root,
    "pointerdown",
    (event) => {
      pressedAt = event.timeStamp;
    },
    { capture: true },
  );
  // A finger has no other way to point, so one that is held on a card or a place only reads it.
  const isHeld = (event) =>
    event.pointerType === "touch" &&
    event.timeStamp - pressedAt > HOLD &&
    event.target.closest(".pw-card, .pw-layer");
  const isSecond = (event) => {
    const gap = event.timeStamp - last.timeStamp;
    if (event.pointerType !== "touch") {
      return event.detail === 2 || (event.detail > 2 && gap < DOUBLE_CLICK);
    }
    const distance = Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY);
    // A tap on a label is passed on to its box as a second event, at the same instant.
    return gap > 0 && gap < DOUBLE_TAP && distance < FINGER;
  };
  on(
    root,
    "click",
    (event) => {
      if (event.target.closest(".pw-view-tools [class*=pw-zoom]")) return;
      if (isSecond(event) || isHeld(event)) {
        event.stopImmediatePropagation();
        event.preventDefault();
      } else if (event.detail) {
        last = event;
      }
    },
    { capture: true },
  );
}

// Real dice are typed faster than their questions come, so each digit waits for its own.
// The function that it returns says whether a key was such a digit.
function takeDice(root, serialShown) {
  const results = () => usable(root, ".pw-results button");
  let waiting = [];
  let answered = null; // the serial number of the last question that a digit answered
  const answer = () => {
    if (serialShown() === answered)
      return requestAnimationFrame(() => root.isConnected && answer());
    const digit = waiting.shift();
    const button = results().find((each) => each.textContent.trim() === digit);
    if (!button) {
      waiting = []; // or the rest would go to the wrong dice
      return;
    }
    answered = serialShown();
    button.click();
    if (waiting.length) answer();
  };
  return (key) => {
    if (!/^\d$/.test(key) || !(results().length || serialShown() === answered)) return false;
    if (waiting.push(key) === 1) answer();
    return true;
  };
}

function shortcut(root, event) {
  if (/^[1-9]$/.test(event.key)) {
    const menu = usable(root, ".pw-menu button");
    return (menu.length ? menu : usable(root, ".pw-actions button"))[event.key - 1];
  }
  if (event.key === " " && event.target.matches(".pw-layer, .pw-root")) {
    event.preventDefault(); // or the page would scroll whenever there is nothing to press
    return usable(root, ".pw-main:not(:has(.pw-ended)) .mod-primary, .pw-next.mod-primary")[0];
  }
  const name = { "+": "zoom-in", "=": "zoom-in", "-": "zoom-out" }[event.key];
  if (name) return usable(root, `.pw-${name}`)[0];
  return /^[a-z]$/i.test(event.key) && usable(root, `.pw-key-${event.key.toLowerCase()}`)[0];
}

// Each gives the item to go to. The arrows go round, and the others stop at the ends.
const onward = (at, last) => (at < last ? at + 1 : 0);
const MENU_KEYS = {
  ArrowDown: onward,
  ArrowRight: onward,
  ArrowUp: (at) => at - 1,
  ArrowLeft: (at) => at - 1,
  PageDown: (at, last) => Math.min(at + 10, last),
  PageUp: (at) => Math.max(at - 10, 0),
  Home: () => 0,
  End: (_, last) => last,
};

function moveInMenu(root, event) {
  const items = usable(root, ".pw-menu button");
  const item = items.at(MENU_KEYS[event.key](items.indexOf(event.target), items.length - 1));
  item.focus({ preventScroll: true });
  item.scrollIntoView({ block: "nearest" });
  event.preventDefault();
}

// Or the first words of a note would be taken for the table's keys.
function focusNote(root, frames = 120) {
  const [box] = usable(root, ".pw-note-box textarea");
  if (box) box.focus({ preventScroll: true });
  else if (frames) requestAnimationFrame(() => focusNote(root, frames - 1));
}

// Undo is off until the first move's frame has arrived, and a quick hand is there before it.
function undoOnceOn(root, isAwaited) {
  const [button] = usable(root, ".pw-key-u");
  if (button) button.click();
  else if (isAwaited()) requestAnimationFrame(() => undoOnceOn(root, isAwaited));
}

function keepKeys(root, on, serialShown) {
  const takeDie = takeDice(root, serialShown);
  let clickedAt = -Infinity;
  // A button that kept the focus after a click would take the next Space, whatever it says by then.
  on(root, "click", ({ detail, target, timeStamp }) => {
    if (detail) clickedAt = timeStamp;
    const button = detail && target.closest(".pw-desk button:not(.pw-drawer *)");
    if (button && owns(root, button)) focusBoard(root);
    if (target.matches(".pw-runners > .pw-tab:not(.pw-open)")) focusNote(root);
  });
  // On the way down, because a text box lets no key out.
  const shutDrawer = ({ key, target }) =>
    key === "Escape" && owns(root, target) && usable(root, ".pw-tab.pw-open")[0]?.click();
  on(root, "keydown", shutDrawer, { capture: true });
  on(root, "keydown", (event) => {
    // Saving the notebook and running the cell still work from here.
    const runsCell = event.key === "Enter" && event.shiftKey;
    if (event.ctrlKey || event.metaKey || event.altKey || runsCell) return;
    event.stopPropagation();
    if (event.defaultPrevented) return;
    if (event.target.matches(TYPING)) return;
    if (event.key in MENU_KEYS && event.target.closest(".pw-menu")) return moveInMenu(root, event);
    const presses = event.key === "Enter" || event.key === " ";
    if (event.repeat && presses) return event.preventDefault();
    if (event.repeat && !REPEATING.includes(event.key)) return;
    const isAwaited = () => clickedAt < event.timeStamp && performance.now() < clickedAt + ANSWER;
    if (event.key.toLowerCase() === "u") return undoOnceOn(root, isAwaited);
    if (!takeDie(event.key)) shortcut(root, event)?.click?.();
  });
}

// When the focused control goes, the page would hand the keys back to the notebook.
function keepFocus(root, on) {
  let held = null;
  on(document, "focusin", ({ target }) => {
    held = root.contains(target) ? target : null;
  });
  on(
    document,
    "pointerdown",
    ({ target }) => {
      if (!root.contains(target)) held = null;
    },
    { capture: true },
  );
  const rescue = () => {
    const isAdrift = [held, document.body].includes(document.activeElement);
    if (!held || !isAdrift || isUsable(held)) return;
    focusBoard(root);
  };
  let isDue = false;
  const changes = new MutationObserver(() => {
    if (isDue || !held) return;
    isDue = true;
    requestAnimationFrame(() => {
      isDue = false;
      rescue();
    });
  });
  changes.observe(root, { subtree: true, childList: true, attributeFilter: ["disabled", "style"] });
  return changes;
}

// Whatever holds a .pw-tip is read out in the .pw-hover box, with no message to the kernel.
// The function that it returns reads the tip again, as a card may have gone from under the pointer.
function showTips(root, on) {
  let holder = null;
  const show = () => {
    const tip = holder?.querySelector(".pw-tip")?.cloneNode(true);
    usable(root, ".pw-hover")[0]?.replaceChildren(...(tip?.childNodes ?? []));
  };
  const follow = ({ target }) => {
    const before = holder;
    holder = owns(root, target) ? target.closest(".pw-card, .pw-held") : null;
    if (holder !== before) show();
  };
  on(root, "pointerover", follow);
  on(root, "focusin", follow);
  return () => holder && show();
}

// The board gives up room to buttons and cards that would be cut off. It does not take the room
// back until the width changes, or it would jump at every turn.
function fitTray(root) {
  for (const tray of usable(root, ".pw-tray")) {
    if (tray.dataset.width !== String(tray.offsetWidth)) tray.style.removeProperty("--pw-needed");
    tray.dataset.width = tray.offsetWidth;
    if (tray.scrollHeight > tray.clientHeight + SLACK)
      tray.style.setProperty("--pw-needed", `${tray.scrollHeight}px`);
  }
}

export default {
  render({ model, el }) {
    const stop = new AbortController();
    const on = (node, type, handler, options) =>
      node.addEventListener(type, handler, { signal: stop.signal, ...options });
    const say = (event, serial) => {
      try {
        model.send({ event, serial });
      } catch {
        // The kernel has gone, so there is nobody to tell.
      }
    };
    let root = null;
    let changes = null;
    let fitting = null;
    let refreshTip = () => {};
    let wasPressed = false; // in this view, of all that show the widget

    const answerWhenPainted = () => {
      const serial = model.get("serial");
      refreshTip();
      clearTimeout(fitting);
      fitting = setTimeout(() => root && fitTray(root), SETTLING[1]);
      // In a collapsed output it has no size. A tab in the background paints no frames.
      const answer = () => el.offsetWidth && say("painted", serial);
      const patience = setTimeout(answer, 1000);
      requestAnimationFrame(() => {
        clearTimeout(patience);
        setTimeout(answer);
      });
    };

    // A table's move counter comes after the serial number, and is what a person reads.
    const serialShown = () =>
      Number(usable(root, "[data-serial]")[0]?.dataset.serial ?? model.get("serial"));

    const attach = () => {
      root = el.closest(".pw-root");
      if (!root) return;
      if (!root.parentElement.closest(".pw-root")) {
        dropSecondClicks(root, on);
        changes = keepFocus(root, on);
        keepInstructionsInView(root);
      }
      root.tabIndex = -1;
      keepKeys(root, on, serialShown);
      refreshTip = showTips(root, on);
      on(
        root,
        "click",
        ({ target }) => {
          if (!owns(root, target)) return;
          if (target.closest(".pw-button.jupyter-button")) {
            wasPressed = true;
            say("press", serialShown());
          }
          if (!target.closest(".pw-full-screen")) return;
          if (document.fullscreenElement) document.exitFullscreen();
          else root.requestFullscreen();
        },
        { capture: true },
      );
    };

    // It is rendered before it is put in the page, and gets a size once it is there.
    const sizes = new ResizeObserver(() => {
      if (!root) attach();
      answerWhenPainted();
    });
    const scroll = () =>
      requestAnimationFrame(() => {
        root?.scrollIntoView({ block: "nearest" });
        if (root && !document.activeElement.isContentEditable) focusBoard(root);
      });
    const hear = ({ file }, buffers) => {
      if (!file) scroll();
      else if (wasPressed) download(file, buffers[0]);
      wasPressed = false;
    };
    sizes.observe(el);
    model.on("change:serial", answerWhenPainted);
    model.on("msg:custom", hear);
    return () => {
      stop.abort();
      sizes.disconnect();
      changes?.disconnect();
      model.off("change:serial", answerWhenPainted);
      model.off("msg:custom", hear);
    };
  },
};
