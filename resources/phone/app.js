// The frame of the page: picking a seat, whose turn it is, the tabs, and the answer to a tap.
import { Board } from "./board.js";
import { Form } from "./forms.js";
import { html } from "./html.js";
import { ask, enter, look, page, start, switchTo } from "./link.js";
import { Icon, OfferButton, Offers, Sheet, Token } from "./parts.js";
import { Play } from "./play.js";
import { render, useEffect, useState } from "./preact.js";
import { History, Table } from "./table.js";

const TABS = { Play: "hand", Board: "hexagon", Table: "users", History: "history" };
const SCREENS = { Play, Board, Table, History };

// A browser allows sound only after a tap. iPhones have no vibration.
let audio;
document.addEventListener("click", () => (audio ??= new AudioContext()), { once: true });

function chime() {
  if (!audio) return;
  navigator.vibrate?.([90, 60, 90]);
  const [tone, volume] = [new OscillatorNode(audio, { frequency: 784 }), new GainNode(audio)];
  volume.gain.setValueAtTime(0.15, audio.currentTime);
  volume.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + 0.5);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.5);
}

function Seats({ done }) {
  const { seats, mine } = page.lobby;
  const [trouble, setTrouble] = useState("");
  const pick = async ({ name }) => {
    const answer = mine.includes(name) ? { ok: true } : await ask({ t: "claim", player: name });
    if (mine.includes(name)) switchTo(name);
    if (answer.ok) done();
    else setTrouble(answer.text);
  };
  const seat = (who) => {
    const isMine = mine.includes(who.name);
    return html`<button class="seat" disabled=${who.taken && !isMine} onClick=${() => pick(who)}>
      <${Token} who=${who} /><b>${who.name}</b
      ><small>${isMine ? "on this phone" : who.taken ? "taken" : "free"}</small>
    </button>`;
  };
  return html`<div class="seats">${seats.map(seat)}</div>
    <p class="verdict" role="status">
      ${trouble || "If your seat is taken, the laptop can free it, under Phones."}
    </p>`;
}

function Offline() {
  const sending = page.busy ? " Your last tap is sent when it is back." : "";
  return html`<p class="offline" role="alert">Offline. Looking for the laptop…${sending}</p>`;
}

function Outdated() {
  return html`<p class="offline" role="alert">This page is out of date. Please use the laptop.</p>`;
}

function Seated() {
  const { seat, table } = page;
  const [tab, setTab] = useState("Play");
  const [actingFor, actFor] = useState("");
  const [sheet, setSheet] = useState(null);
  const [said, say] = useState(null);
  const me = table.players.find((who) => who.name === seat.owner);
  useEffect(() => look(tab === "Board", actingFor), [tab, actingFor]);
  useEffect(() => {
    document.title = seat.call ? `● ${seat.call}` : table.title;
    if (seat.call) chime();
  }, [Boolean(seat.call), seat.moment]);
  // The buzzer, or whatever else is now wanted, must be in sight.
  useEffect(() => {
    if (page.race) setTab("Play");
  }, [page.race?.id]);
  useEffect(() => {
    if (tab === "Play") document.querySelector("main").scrollTop = 0;
  }, [seat.call, page.race?.id]);
  useEffect(() => {
    const timer = said?.ok && setTimeout(() => say(null), 4000);
    return () => clearTimeout(timer);
  }, [said]);

  const run = async (message) => {
    const answer = await enter(message);
    if (answer.text) say({ ...answer, message });
    if (answer.ok || answer.may_force) setSheet(null);
    return answer;
  };
  const take = (offer, moment = seat.moment) => {
    if (offer.folded || offer.fields.length) setSheet({ offer, moment });
    else run({ t: "do", action: offer.action, moment }).then(() => setSheet(null));
  };
  const force = ({ message }) =>
    run({ ...message, force: true, action: message.action && { ...message.action, force: true } });
  const submit = async (action) => {
    const answer = await run({ t: "do", action, moment: sheet.moment });
    if (!answer.ok && !answer.may_force) say(null);
    return answer;
  };
  const inSheet = ({ offer }) => {
    if (!offer) return html`<${Seats} done=${() => setSheet(null)} />`;
    if (!offer.folded) return html`<${Form} key=${offer.label} offer=${offer} submit=${submit} />`;
    const offers = offer.hasTopics
      ? offer.folded
      : offer.folded.map((each) => ({ ...each, topic: "" }));
    return html`<${Offers} offers=${offers} take=${(chosen) => take(chosen, sheet.moment)} />`;
  };
  const tabButton = ([name, icon]) =>
    (name !== "Board" || table.has_board) &&
    html`<button aria-current=${name === tab} onClick=${() => setTab(name)}>
      <${Icon} name=${icon} />${name}
    </button>`;
  const isOwn = seat.player === seat.owner;
  const waiting = seat.waiting.map((name) => `Pass the phone to ${name}`)[0];

  return html`
    <header class="top">
      <button
        class="me"
        aria-label="${seat.owner}: switch or add a player"
        onClick=${() => setSheet({})}
      >
        ${me && html`<${Token} who=${me} />`}
        <span
          ><b>${seat.owner}</b
          ><small>${isOwn ? me?.status : `entering for ${seat.player}`}</small></span
        >
      </button>
      <p class="cash">${me?.figure}<small>${me?.unit}</small></p>
    </header>
    ${
      page.online
        ? html`<h1 class="call ${seat.call || waiting ? "mine" : ""}" aria-live="assertive">
            ${(isOwn && seat.call) || waiting || table.headline || table.title}
          </h1>`
        : html`<${Offline} />`
    }
    ${page.is_outdated && html`<${Outdated} />`}
    <main
      key=${tab}
      class=${tab.toLowerCase()}
      aria-busy=${page.busy}
      onPointerDown=${() => said?.ok && say(null)}
    >
      <${SCREENS[tab]} take=${take} actFor=${actFor} run=${run} setTab=${setTab} />
    </main>
    <div class="said-room" role="status">
      ${
        said &&
        html`<div class="said ${said.ok ? "" : "refused"}">
          <p>${said.text}</p>
          ${said.may_force && html`<button onClick=${() => force(said)}>Do it anyway</button>`}
          <button class="round" aria-label="Dismiss" onClick=${() => say(null)}>
            <${Icon} name="x" />
          </button>
        </div>`
      }
    </div>
    <div class="bar">
      <button
        disabled=${!seat.undo}
        aria-label="Undo${seat.undo ? `: ${seat.undo.text}` : ""}"
        onClick=${() => run({ t: "undo", entry: seat.undo.entry })}
      >
        <${Icon} name="undo-2" />Undo
      </button>
      ${seat.ends.map((offer) => html`<${OfferButton} offer=${offer} take=${take} kind="primary" />`)}
    </div>
    <nav>${Object.entries(TABS).map(tabButton)}</nav>
    ${
      sheet &&
      html`<${Sheet}
        title=${sheet.offer?.label ?? "Who has this phone?"}
        close=${() => setSheet(null)}
      >
        ${inSheet(sheet)}
      <//>`
    }
  `;
}

function App() {
  const { lobby, seat, online } = page;
  if (seat && page.table && lobby.mine.length) return html`<${Seated} key=${seat.owner} />`;
  return html`${!online && html`<${Offline} />`}
    ${page.is_outdated && lobby?.mine.length > 0 && html`<${Outdated} />`}
    <main class="lobby">
      <p class="brand"><${Icon} name="hexagon" />Boardwright</p>
      ${
        lobby &&
        !lobby.mine.length &&
        html`<h1>${lobby.title}</h1>
          <h2 class="heading">Who are you?</h2>
          <${Seats} done=${() => {}} />`
      }
    </main>`;
}

const draw = () => render(html`<${App} />`, document.getElementById("app"));
start(draw);
draw();
