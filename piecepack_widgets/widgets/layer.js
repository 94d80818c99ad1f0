// The pointer and the keys over a board. Pointing, panning and the cursor stay in the page, and
// the kernel hears only of presses, clicks, drags and sizes. layer.py is the other end.
const SLACK = 8; // pixels that a press may wander and still be a click
const AFTERIMAGE = 2000; // milliseconds
const ZOOM_STEP = 1.5;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const covers = (box, { x, y }) =>
  Math.abs(x - box.x) * 2 <= box.width &&
  Math.abs(y - box.y) * 2 <= box.height &&
  !(box.isRound && Math.hypot(x - box.x, y - box.y) * 2 > Math.max(box.width, box.height));
const within = ([left, top, right, bottom], { x, y }) =>
  left <= x && x <= right && top <= y && y <= bottom;

// The nearest spot in a direction. Being off to one side counts against it.
function onward(spots, from, [dx, dy]) {
  let best = null;
  let least = Infinity;
  for (const spot of spots) {
    const along = (spot.x - from.x) * dx + (spot.y - from.y) * dy;
    const aside = Math.abs((spot.x - from.x) * dy + (spot.y - from.y) * dx);
    const breadth = (dx ? spot.height : spot.width) / 2;
    const cost = along + aside + 3 * Math.max(aside - breadth, 0);
    if (along > 1e-3 && cost < least) [best, least] = [spot, cost];
  }
  return best;
}

// The cells on the way from one to another, each sharing an edge with the last.
function cellsBetween([x, y], [toX, toY]) {
  const cells = [];
  while (x !== toX || y !== toY) {
    if (Math.abs(toX - x) >= Math.abs(toY - y)) x += Math.sign(toX - x);
    else y += Math.sign(toY - y);
    cells.push([x, y]);
  }
  return cells;
}

// The first picture of a move, which the kernel is asked for as the button goes down. It is drawn
// once it has come and the press has turned out to be a click, in either order.
class Draft {
  queue = null; // the model that takes the canvas's commands

  // Returns whether to ask for one.
  expect(spot) {
    this.spot = this.queue && spot?.isLit ? spot : null;
    // Every page that shows the board hears the answer, so the number must be this page's own.
    Object.assign(this, { number: Math.random(), picture: null, isDue: false });
    return Boolean(this.spot);
  }

  take({ press, content }, buffers) {
    if (press !== this.number) return;
    this.picture = [content, buffers];
    this.drawIfDue();
  }

  // Returns whether the kernel must expect it on the canvas.
  clickOn(spot) {
    if (!spot || spot !== this.spot) return false;
    Object.assign(this, { spot: null, isDue: true });
    this.drawIfDue();
    return true;
  }

  drawIfDue() {
    if (this.isDue && this.picture) this.queue.trigger("msg:custom", ...this.picture);
  }
}

// Zooming and panning. It moves the canvas and the marks together, by a style on their box.
class Lens {
  zoom = 1;
  x = 0; // shares of the box's width and height
  y = 0;

  constructor(el) {
    this.el = el;
  }

  set(zoom, x, y) {
    Object.assign(this, { zoom, x: clamp(x, 1 - zoom, 0), y: clamp(y, 1 - zoom, 0) });
    const style = `translate(${this.x * 100}%, ${this.y * 100}%) scale(${zoom})`;
    this.el.parentElement?.style.setProperty("--pw-lens", style);
    this.el.style.setProperty("--pw-zoom", zoom);
    this.el.classList.toggle("pw-zoomed", zoom > 1);
  }

  pan(dx, dy) {
    this.set(this.zoom, this.x + dx / this.el.clientWidth, this.y + dy / this.el.clientHeight);
  }

  // What is at that point of the window stays there.
  zoomAbout(zoom, { clientX, clientY }) {
    const box = this.el.getBoundingClientRect();
    const [across, down] = [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
    const growth = zoom / this.zoom;
    this.set(zoom, across - (across - this.x) * growth, down - (down - this.y) * growth);
  }

  reveal({ clientX, clientY }) {
    const { left, top, right, bottom, height } = this.el.getBoundingClientRect();
    const margin = height / 5;
    this.pan(
      clamp(clientX, left + margin, right - margin) - clientX,
      clamp(clientY, top + margin, bottom - margin) - clientY,
    );
  }
}

class Layer {
  cursor = null; // the point that the keys have reached
  pointed = null;
  press = null;
  aim = { clientX: 0, clientY: 0 }; // where the last click or drop was

  constructor(model, el) {
    Object.assign(this, { model, el, lens: new Lens(el), draft: new Draft() });
    el.innerHTML = `<svg aria-hidden="true"><defs></defs><defs></defs><g></g><rect/><g></g></svg>
      <span class="pw-spoken" aria-live="polite"></span>`;
    [this.svg, this.spoken] = el.children;
    [this.gripArt, this.previewArt, this.preview, this.outline, this.ghost] = this.svg.children;
    Object.assign(el, { tabIndex: 0, role: "application" });
    el.ariaLabel = "The board. Arrow keys move, N finds the next lit place, and Enter plays.";
  }

  say(event, facts) {
    try {
      this.model.send({ event, serial: this.places.serial, ...facts });
    } catch {
      // The kernel has gone, so there is nobody to tell.
    }
  }

  // What the kernel sends.

  takeView = () => this.svg.setAttribute("viewBox", this.model.get("view").join(" "));

  takePlaces = () => {
    const earlier = this.places;
    this.places = this.model.get("places");
    this.spots = this.places.spots.map((packed, number) => {
      const [x, y, width, height, isLit, isRound, ...caption] = packed;
      return { x, y, width, height, isLit, isRound, caption, number };
    });
    this.el.classList.toggle("pw-paints", Boolean(this.places.brush));
    // A piece in the hand keeps its picture, though picking it up has changed the places.
    if (!this.press?.isDrag) this.gripArt.innerHTML = this.places.art;
    if (earlier && earlier.confidant !== this.places.confidant) this.forgetAim();
    this.point(this.cursor && this.spotAt(this.cursor));
    if (this.cursor) this.lens.reveal(this.toWindow(this.cursor));
  };

  // Where one person pointed or zoomed may tell the next of a sealed choice.
  forgetAim() {
    this.cursor = null;
    this.spoken.textContent = "";
    if (this.lens.zoom > 1) this.takeGame();
  }

  takeGame = () => {
    this.cursor = null;
    this.el.closest(".pw-middle")?.style.setProperty("--pw-shape", this.model.get("game").shape);
    this.lens.set(1, 0, 0);
    this.isFresh = true;
    this.resized();
  };

  // The menu opens beside the last click and toward the middle, so that it stays on the board.
  placeMenu = () => {
    const middle = this.el.closest(".pw-middle");
    if (!middle || !this.el.closest(".pw-root").contains(document.activeElement)) return;
    const box = middle.getBoundingClientRect();
    const { clientX, clientY } = this.aim;
    const [x, y] = [clientX - box.left, clamp(clientY - box.top, 0, box.height)];
    const [rightward, downward] = [x < box.width / 2, y < box.height / 2];
    const across = rightward ? `auto auto ${x + 8}px` : `${box.width - x + 8}px auto auto`;
    // In a translation, 100% is the menu's own height. A tall one slides back onto the board.
    const drop = downward ? `${y}px` : `${y - 16}px - 100%`;
    const looks = {
      "--pw-menu": `8px ${across}`,
      "--pw-menu-drop": `clamp(0px, ${drop}, ${box.height - 16}px - 100%)`,
      "--pw-menu-width": `min(${Math.max(x, box.width - x) - 12}px, 420px)`,
    };
    for (const [name, value] of Object.entries(looks)) middle.style.setProperty(name, value);
    requestAnimationFrame(this.focusMenu);
  };

  focusMenu = () => {
    const menu = this.el.closest(".pw-middle")?.querySelector(".pw-menu");
    menu?.scrollTo(0, 0);
    menu?.querySelector("button")?.focus({ preventScroll: true });
  };

  takeQueue = async () => {
    const id = this.model.get("queue");
    if (id) this.draft.queue = await this.model.widget_manager?.get_model(id);
  };

  hear = (message, buffers) => {
    if (message.content) this.draft.take(message, buffers);
    else this.placeMenu();
  };

  takeTips = () => {
    this.previewArt.innerHTML = this.model.get("tips").art ?? "";
    this.point(this.pointed);
  };

  // Places.

  get scale() {
    const [, , width, height] = this.model.get("view");
    const box = this.svg.getBoundingClientRect();
    return Math.min(box.width / width, box.height / height);
  }

  get origin() {
    const [left, top, width, height] = this.model.get("view");
    const box = this.svg.getBoundingClientRect();
    return {
      x: box.left + box.width / 2 - (left + width / 2) * this.scale,
      y: box.top + box.height / 2 - (top + height / 2) * this.scale,
    };
  }

  toScene({ clientX, clientY }) {
    const { origin, scale } = this;
    return { x: (clientX - origin.x) / scale, y: (clientY - origin.y) / scale };
  }

  toWindow({ x, y }) {
    const { origin, scale } = this;
    return { clientX: origin.x + x * scale, clientY: origin.y + y * scale };
  }

  spotAt(point) {
    return (
      this.spots.findLast((spot) => covers(spot, point) || within(spot.caption, point)) ?? null
    );
  }

  gripAt(point) {
    return this.places.grips.findLastIndex((grip) => covers(grip, point));
  }

  // Where the player's attention is likely to be.
  get centre() {
    const [left, top, width, height] = this.model.get("view");
    const middle = { x: left + width / 2, y: top + height / 2 };
    return this.cursor ?? this.places.grips[0] ?? this.spots.find((s) => s.isLit) ?? middle;
  }

  point(spot) {
    const hasTip = spot || this.pointed; // or else the box may hold a card's
    this.pointed = spot;
    const tips = this.model.get("tips");
    const known = spot && tips.serial === this.places.serial && tips.spots[spot.number];
    const [tip, preview] = known || ["", ""];
    this.preview.innerHTML = preview;
    const box = this.el.closest(".pw-play")?.querySelector(".pw-hover");
    if (box && hasTip) box.innerHTML = tip;
    if (this.cursor) this.spoken.textContent = box?.textContent;
    this.outline.style.display = spot && (spot.isLit || this.cursor) ? "" : "none";
    if (!spot) return;
    const { x, y, width, height } = spot;
    const sizes = { x: x - width / 2, y: y - height / 2, width, height };
    for (const [name, value] of Object.entries(sizes)) this.outline.setAttribute(name, value);
    this.outline.style.setProperty("rx", spot.isRound ? `${width / 2}px` : "");
  }

  // The pointer.

  pressed = (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    const at = this.toScene(event);
    const { serial } = this.places;
    this.press = { first: event, last: event, at, serial, grip: this.gripAt(at), isDrag: false };
    this.wasDrag = false;
    this.cursor = null;
    const spot = this.spotAt(at);
    if (event.pointerType === "touch") this.point(spot);
    if (this.draft.expect(spot))
      this.say("press", { spot: spot.number, number: this.draft.number });
    if (this.places.brush && !event.shiftKey) {
      this.press.isDrag = this.wasDrag = true;
      this.press.cells = [];
      this.el.setPointerCapture(event.pointerId);
      this.paintTo(at);
    }
  };

  paintTo({ x, y }) {
    const { cells } = this.press;
    const end = [Math.round(x), Math.round(y)];
    for (const cell of cells.length ? cellsBetween(cells.at(-1), end) : [end]) {
      cells.push(cell);
      const dab = document.createElementNS(this.svg.namespaceURI, "rect");
      const looks = { x: cell[0] - 0.5, y: cell[1] - 0.5, width: 1, height: 1 };
      for (const [name, value] of Object.entries(looks)) dab.setAttribute(name, value);
      dab.setAttribute("fill", this.places.brush);
      this.ghost.append(dab);
    }
  }

  moved = (event) => {
    if (!event.isPrimary) return;
    if (this.press && !event.buttons) this.letGo(); // it was released outside the board
    const { press } = this;
    const at = this.toScene(event);
    if (press?.cells) return this.paintTo(at);
    if (press && !press.isDrag) {
      const { clientX, clientY } = press.first;
      if (Math.hypot(event.clientX - clientX, event.clientY - clientY) > SLACK) this.lift(event);
    }
    if (press?.isDrag && press.grip < 0) {
      this.lens.pan(event.clientX - press.last.clientX, event.clientY - press.last.clientY);
      press.last = event;
      return;
    }
    if (press?.isDrag) {
      this.ghost.setAttribute("transform", `translate(${at.x - press.at.x} ${at.y - press.at.y})`);
    }
    const spot = this.spotAt(at);
    this.cursor = null;
    this.el.style.cursor = this.gripAt(at) >= 0 ? "grab" : spot?.isLit ? "pointer" : "";
    if (spot !== this.pointed) this.point(spot);
  };

  lift(event) {
    const { press } = this;
    press.isDrag = this.wasDrag = true;
    this.el.setPointerCapture(event.pointerId);
    if (press.serial !== this.places.serial) press.grip = -1;
    if (press.grip < 0) return;
    this.ghost.innerHTML = this.places.grips[press.grip].picture;
    this.say("lift", { grip: press.grip });
  }

  released = (event) => {
    if (!event.isPrimary) return;
    this.aim = event;
    const { left, top, right, bottom } = this.el.getBoundingClientRect();
    const { clientX: x, clientY: y } = event;
    const isInside = left <= x && x <= right && top <= y && y <= bottom;
    // A board that scrolls under a still pointer brings another place to it.
    if (
      this.press &&
      !this.press.isDrag &&
      this.spotAt(this.press.at) !== this.spotAt(this.toScene(event))
    ) {
      const { clientX, clientY } = this.toWindow(this.press.at);
      if (Math.hypot(x - clientX, y - clientY) > SLACK) this.callOff();
    }
    if (this.press?.cells) this.say("stroke", { cells: this.press.cells });
    if (this.press?.isDrag && this.press.grip >= 0 && isInside) {
      this.say("drop", this.toScene(event));
    }
    this.letGo();
    this.focusMenu(); // the second press of a double click takes the keys from an open one
  };

  // The press will not be a click.
  callOff() {
    if (!this.press || this.press.isDrag) return;
    this.letGo();
    this.wasDrag = true;
  }

  letGo = () => {
    if (this.press?.isDrag) {
      this.ghost.innerHTML = "";
      this.gripArt.innerHTML = this.places.art;
    }
    this.pressedOn = this.press?.serial;
    this.press = null;
  };

  clicked = (event) => {
    if (this.wasDrag || !event.detail) return;
    // A click answers the frame that was on the screen when the button went down.
    const at = this.toScene(event);
    const spot = this.spotAt(at);
    const facts = { spot: spot?.number ?? null, is_drawn: this.draft.clickOn(spot) };
    this.say("click", { ...at, ...facts, serial: this.pressedOn });
  };

  // A finger on a piece drags it. Anywhere else it scrolls the page, as the wheel does.
  swiped = (event) => {
    if (this.press?.grip >= 0 && event.cancelable) event.preventDefault();
  };

  wheeled = (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    this.zoomTo(this.lens.zoom * Math.exp(-clamp(event.deltaY, -40, 40) / 100), event);
  };

  // The keys. They work from any button too, so that nobody has to find the board first.

  keyed = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key !== "Shift") this.callOff(); // the key may change what the click would do
    const isHere = event.target === this.el;
    const isFree = event.target.matches("button:not(.pw-menu *), .pw-root");
    if (!isHere && !(isFree && this.el.checkVisibility({ visibilityProperty: true }))) return;
    if (event.key === "Enter" && isHere && !event.shiftKey) {
      this.aim = this.toWindow(this.centre);
      const { x, y } = this.centre;
      if (!this.cursor) this.moveCursor(this.spotAt(this.centre));
      else if (!event.repeat) this.say("click", { x, y, spot: this.pointed?.number ?? null });
    } else if (event.key in ARROWS) {
      this.moveCursor(onward(this.spots, this.centre, ARROWS[event.key]));
    } else if (event.key.toLowerCase() === "n") {
      const lit = this.spots.filter((spot) => spot.isLit);
      if (event.shiftKey) lit.reverse();
      this.moveCursor(lit[(lit.indexOf(this.pointed) + 1) % lit.length]);
    } else {
      return;
    }
    event.preventDefault();
  };

  moveCursor(spot) {
    this.el.focus({ preventScroll: true });
    if (!spot) return;
    this.cursor = spot;
    this.point(spot);
    this.lens.reveal(this.toWindow(spot));
  }

  // Sizes.

  zoomTo(zoom, about) {
    const unit = this.scale / this.lens.zoom;
    const most = Math.max(3, 60 / unit || 0); // until a square is as big as a finger needs
    this.lens.zoomAbout(zoom < 1.05 ? 1 : Math.min(zoom, most), about);
    this.resized();
  }

  zoomBy(factor) {
    if (!this.el.clientWidth) return; // another board of the same widget is in view
    const box = this.el.getBoundingClientRect();
    const middle = { clientX: box.left + box.width / 2, clientY: box.top + box.height / 2 };
    const isWhole = this.lens.zoom === 1;
    this.zoomTo(this.lens.zoom * factor, isWhole ? this.toWindow(this.centre) : middle);
    if (factor > 1 && !this.wasDrag) this.lens.reveal(this.toWindow(this.centre));
  }

  // A huge hall opens on the player's own corner of it. A scene with big spots is left alone.
  zoomToRead() {
    this.isFresh = false;
    const { width = Infinity } = this.spotAt(this.centre) ?? {};
    if (this.places.brush) return;
    if (this.scale < 12 && width * this.scale < 24) this.zoomBy(28 / this.scale);
  }

  // The canvas is made as big as it is shown, so it is always sharp and never slower than need be.
  resized = () => {
    clearTimeout(this.resizing);
    this.resizing = setTimeout(() => {
      if (this.isFresh && this.el.clientWidth) this.zoomToRead();
      const density = devicePixelRatio * this.lens.zoom;
      const { clientWidth: width, clientHeight: height } = this.el;
      if (!(width && height)) return;
      this.leaveAfterimage();
      this.say("size", { width: width * density, height: height * density });
    }, 60);
  };

  // A canvas is clear for a frame after it changes size, and this copy shows through it then.
  leaveAfterimage() {
    const canvas = this.el.parentElement?.querySelector(":scope > canvas:not(.pw-afterimage)");
    if (!canvas?.width) return;
    const [{ width, height }, copy] = [canvas, document.createElement("canvas")];
    Object.assign(copy, { width, height, className: "pw-afterimage" });
    copy.getContext("2d").drawImage(canvas, 0, 0);
    this.afterimage?.remove();
    this.afterimage = copy;
    canvas.before(copy);
    setTimeout(() => copy.remove(), AFTERIMAGE);
  }
}

export default {
  render({ model, el }) {
    const layer = new Layer(model, el);
    const stop = new AbortController();
    const on = (node, type, handler, options) =>
      node.addEventListener(type, handler, { signal: stop.signal, ...options });
    const listeners = Object.entries({
      "change:view": layer.takeView,
      "change:places": layer.takePlaces,
      "change:tips": layer.takeTips,
      "change:game": layer.takeGame,
      "change:queue": layer.takeQueue,
    });
    for (const [, take] of listeners) take();
    listeners.push(["msg:custom", layer.hear]);
    for (const listener of listeners) model.on(...listener);
    on(el, "pointerdown", layer.pressed);
    on(el, "pointermove", layer.moved);
    on(el, "pointerup", layer.released);
    on(el, "pointercancel", layer.letGo);
    on(el, "pointerleave", () => layer.cursor || layer.point(null));
    on(el, "click", layer.clicked);
    on(el, "touchmove", layer.swiped, { passive: false });
    on(el, "wheel", layer.wheeled, { passive: false });

    let root = null;
    const attach = () => {
      root = el.closest(".pw-root");
      if (!root) return;
      layer.takeGame();
      const isMine = ({ target }) => target.closest(".pw-root") === root;
      on(root, "keydown", (event) => isMine(event) && layer.keyed(event), { capture: true });
      on(root, "keydown", (event) => {
        if (event.key === "Escape" && isMine(event)) layer.say("escape");
      });
      on(root, "click", (event) => {
        const card = event.target.closest(".pw-card")?.getBoundingClientRect();
        if (card) layer.aim = { clientX: card.left, clientY: card.top };
        if (isMine(event) && event.target.closest(".pw-zoom-in")) layer.zoomBy(ZOOM_STEP);
        if (isMine(event) && event.target.closest(".pw-zoom-out")) layer.zoomBy(1 / ZOOM_STEP);
      });
    };
    // It is rendered before it is put in the page, and gets a size once it is there.
    const sizes = new ResizeObserver(() => {
      if (!root) attach();
      layer.resized();
    });
    sizes.observe(el);
    return () => {
      stop.abort();
      sizes.disconnect();
      clearTimeout(layer.resizing);
      for (const listener of listeners) model.off(...listener);
    };
  },
};
