// The board, to pan and zoom, with the pieces and what is lit for this player.
import { html } from "./html.js";
import { ask, page } from "./link.js";
import { Icon, OfferButton } from "./parts.js";
import { useEffect, useLayoutEffect, useRef, useState } from "./preact.js";

const NAMED_COLORS = { ink: "#2e2a25" };
const FINGER_PX = 26;
const STILL_PX = 8;
const MOST_ZOOM = 10;
const paint = (color) => NAMED_COLORS[color] ?? (color || "none");

function Shape({ kind, fill, pen, points, centre, radius, text, size, color }) {
  const look = { fill: paint(fill), stroke: paint(pen?.[0]), "stroke-width": pen?.[1] };
  if (kind === "circle")
    return html`<circle cx=${centre[0]} cy=${centre[1]} r=${radius} ...${look} />`;
  if (kind === "text")
    return html`<text x=${centre[0]} y=${centre[1]} font-size=${size} fill=${paint(color)}
      >${text}</text
    >`;
  return (
    points &&
    html`<${kind === "polygon" ? "polygon" : "polyline"} points=${points.join(" ")} ...${look} />`
  );
}

const Shapes = ({ shapes = [] }) => shapes.map((shape) => html`<${Shape} ...${shape} />`);

// A camera is the point of the board in the middle of the screen, and the pixels to a millimetre.
function useCamera(frame, [width, height]) {
  const [room, setRoom] = useState([1, 1]);
  const [wish, setWish] = useState({ x: width / 2, y: height / 2, scale: 0 });
  useLayoutEffect(() => {
    const watch = new ResizeObserver(([{ contentRect }]) =>
      setRoom([contentRect.width, contentRect.height]),
    );
    watch.observe(frame.current);
    return () => watch.disconnect();
  }, []);
  const least = Math.min(room[0] / width, room[1] / height);
  const between = (value, low, high) => Math.min(Math.max(value, low), high);
  // A long board starts by filling the screen, since whole it could not be read.
  const filling = Math.max(room[0] / width, room[1] / height);
  const usual = filling > 1.6 * least ? filling : least;
  const kept = (wish) => {
    const scale = between(wish.scale || usual, least, least * MOST_ZOOM);
    const inside = (at, side, px) => {
      const half = Math.min(px / scale, side) / 2;
      return between(at, half, side - half);
    };
    return { x: inside(wish.x, width, room[0]), y: inside(wish.y, height, room[1]), scale };
  };
  const camera = kept(wish);
  return {
    ...camera,
    isLong: usual > least,
    box: [
      camera.x - room[0] / 2 / camera.scale,
      camera.y - room[1] / 2 / camera.scale,
      room[0] / camera.scale,
      room[1] / camera.scale,
    ],
    move: (dx, dy, factor) =>
      setWish((old) => {
        const { x, y, scale } = kept(old);
        return kept({ x: x - dx / scale, y: y - dy / scale, scale: scale * factor });
      }),
    frame: (points) => {
      const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
      const [left, right, top, bottom] = [
        Math.min(...xs),
        Math.max(...xs),
        Math.min(...ys),
        Math.max(...ys),
      ];
      const scale =
        0.8 * Math.min(room[0] / (right - left + 1), room[1] / (bottom - top + 1), 5 * least);
      setWish({ x: (left + right) / 2, y: (top + bottom) / 2, scale });
    },
  };
}

function useFingers(camera, tapped) {
  const fingers = useRef(new Map()).current;
  const travelled = useRef(0);
  const spread = () => {
    const [one, other] = fingers.values();
    return other ? Math.hypot(one[0] - other[0], one[1] - other[1]) : 1;
  };
  return {
    onPointerDown(event) {
      travelled.current = fingers.size ? Infinity : 0;
      fingers.set(event.pointerId, [event.clientX, event.clientY]);
      event.currentTarget.setPointerCapture(event.pointerId);
    },
    onPointerMove(event) {
      if (!fingers.has(event.pointerId)) return;
      const [[x, y], before] = [fingers.get(event.pointerId), spread()];
      const [dx, dy] = [event.clientX - x, event.clientY - y];
      fingers.set(event.pointerId, [event.clientX, event.clientY]);
      travelled.current += Math.hypot(dx, dy);
      camera.move(dx / fingers.size, dy / fingers.size, spread() / (before || 1));
    },
    onPointerUp(event) {
      const { left, top } = event.currentTarget.getBoundingClientRect();
      const at = [event.clientX - left, event.clientY - top].map(
        (px, axis) => camera.box[axis] + px / camera.scale,
      );
      if (fingers.delete(event.pointerId) && travelled.current < STILL_PX) tapped(at);
    },
    onPointerCancel: (event) => fingers.delete(event.pointerId),
    onWheel: (event) => camera.move(0, 0, event.deltaY < 0 ? 1.25 : 0.8),
  };
}

function LoadedBoard({ take }) {
  const { board, plans = { spots: [], sketches: [] } } = page;
  const frame = useRef();
  const camera = useCamera(frame, board.size);
  const [title, setTitle] = useState("");
  const [tapped, setTapped] = useState(null);
  useEffect(() => setTapped(null), [page.history]);
  const lit = plans.spots.map((spot) => spot.at);
  useEffect(() => {
    if (camera.isLong && lit.length) camera.frame(lit);
  }, [lit.join(), camera.isLong]);
  const sketch = plans.sketches.find((each) => each.title === title) ?? plans.sketches[0];
  const tap = async ([x, y]) => {
    const distance = ({ at }) => Math.hypot(at[0] - x, at[1] - y) * camera.scale;
    const [spot] = plans.spots
      .filter((spot) => distance(spot) < FINGER_PX)
      .sort((a, b) => distance(a) - distance(b));
    setTapped(spot ?? (await ask({ t: "at", x, y, reach: FINGER_PX / 2 / camera.scale })).sketch);
  };
  const choose = (chosen) => {
    const points = chosen.shapes.flatMap((shape) => shape.points ?? [shape.centre]);
    setTitle(chosen.title);
    setTapped(null);
    if (points.length) camera.frame(points);
  };
  const spot = (spot) =>
    html`<circle
      class="spot ${spot.is_ring ? "ring" : ""} ${spot.at === tapped?.at ? "chosen" : ""}"
      cx=${spot.at[0]}
      cy=${spot.at[1]}
      r=${(spot.is_ring ? 13 : spot.at === tapped?.at ? 11 : 6) / camera.scale}
      role="button"
      tabindex="0"
      aria-label=${spot.offers[0].label}
      onKeyDown=${(event) => event.key === "Enter" && setTapped(spot)}
    />`;
  const zoom = (name, label, factor) =>
    html`<button class="round" aria-label=${label} onClick=${() => camera.move(0, 0, factor)}>
      <${Icon} name=${name} />
    </button>`;
  const shown = tapped ?? sketch;
  // A plan's track would be taken for part of what a tap offers to build.
  const planned = (sketch?.shapes ?? []).filter((shape) => !tapped || shape.kind === "circle");
  const words = [tapped?.title, shown?.detail].filter(Boolean).join(": ");
  return html`
    <div class="board" ref=${frame}>
      <svg
        viewBox=${camera.box.join(" ")}
        role="group"
        aria-label="The board"
        ...${useFingers(camera, tap)}
      >
        <image href="/board-${board.picture}.jpg" width=${board.size[0]} height=${board.size[1]} />
        <g aria-hidden="true"><${Shapes} shapes=${board.pieces} /></g>
        <g aria-hidden="true" class="lit">
          <${Shapes} shapes=${[...planned, ...(tapped?.shapes ?? [])]} />
        </g>
        ${plans.spots.map(spot)}
      </svg>
      <div class="zoom">${zoom("plus", "Zoom in", 1.6)}${zoom("minus", "Zoom out", 1 / 1.6)}</div>
      <div class="picked">
        ${shown?.offers.map((offer) => html`<${OfferButton} offer=${offer} take=${take} kind="primary" />`)}
      </div>
    </div>
    <p class="detail" role="status">
      ${words || (plans.spots.length && !tapped ? "Tap a lit spot." : "")}
    </p>
    ${
      plans.sketches.length > 1 &&
      html`<div class="chips strip">
        ${plans.sketches.map(
          (each) =>
            html`<button aria-pressed=${each === sketch} onClick=${() => choose(each)}>
              ${each.title}
            </button>`,
        )}
      </div>`
    }
  `;
}

export function Board({ take }) {
  return page.board
    ? html`<${LoadedBoard} take=${take} />`
    : html`<p class="news">Fetching the board…</p>`;
}
