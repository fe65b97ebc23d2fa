// The player's own screen: their hand, and what they may do now.
import { html } from "./html.js";
import { ask, page } from "./link.js";
import { Icon, Offers } from "./parts.js";
import { useState } from "./preact.js";

function Pile({ card }) {
  return html`<li
    class="pile ${card.held ? "" : "none"}"
    style=${{ "--face": card.color }}
    aria-label="${card.held} ${card.title}"
  >
    <b>${card.held}</b>
    <${Icon} name=${card.symbol} folder="symbols" />
    <span>${card.title}</span>
  </li>`;
}

function Card({ card, take }) {
  const line = ({ text, figure, is_ticked, picture }) =>
    html`${picture && html`<img class="goods" alt="" src="/goods/${picture}.svg" />`}<span
        >${is_ticked && html`<span role="img" aria-label="done" class="tick">✓ </span>`}${text}</span
      >
      <b>${figure}</b>`;
  const row = (row) =>
    row.offer
      ? html`<button
          class="row"
          aria-label="${row.offer.label}, ${row.figure}"
          onClick=${() => take(row.offer)}
        >
          ${line(row)}<${Icon} name="chevron-right" />
        </button>`
      : html`<p class="row">${line(row)}</p>`;
  return html`<section class="card" style=${{ "--face": card.color || "transparent" }}>
    <h2>${card.title}</h2>
    ${card.rows.map(row)}
  </section>`;
}

function Buzzer({ race, seat }) {
  const order = race.buzzed.map((name, index) => html`<li key=${name}>${index + 1}. ${name}</li>`);
  const mayBuzz = seat.owner !== page.table.acting;
  const buzz = () => ask({ t: "buzz", race: race.id });
  return html`<section class="race">
    ${
      mayBuzz &&
      html`<button
        class="buzzer"
        disabled=${race.buzzed.includes(seat.owner)}
        onPointerDown=${buzz}
        onClick=${buzz}
      >
        I know it!
      </button>`
    }
    <ol aria-label="Who buzzed" aria-live="polite">
      ${order}
    </ol>
  </section>`;
}

function Banking({ seat, actFor, run }) {
  const [line, setLine] = useState("");
  const submit = async (event) => {
    event.preventDefault();
    if ((await run({ t: "line", line })).ok) setLine("");
  };
  const chip = ({ name }) =>
    html`<button aria-pressed=${name === seat.player} onClick=${() => actFor(name)}>
      ${name}
    </button>`;
  return html`<section>
    <h2 class="heading">As banker, enter for</h2>
    <div class="chips">${page.table.players.map(chip)}</div>
    <form class="line" onSubmit=${submit}>
      <input
        aria-label="A line, as on the laptop"
        placeholder="ann +23, next, undo"
        autocapitalize="off"
        maxlength="200"
        value=${line}
        onInput=${(event) => setLine(event.target.value)}
      />
      <button>Enter</button>
    </form>
  </section>`;
}

// For those who wait, the last entry too: nothing else would tell them what was rolled.
function News() {
  const { seat, table } = page;
  const [last] = page.history;
  const latest =
    !seat.call && last?.number > 0 && html`<b>${last.who && `${last.who}:`}</b> ${last.what}`;
  return html`${latest && html`<p class="news latest">${latest}</p>`}
  ${table.news.length > 0 && html`<p class="news">${table.news.join(" ")}</p>`}`;
}

export function Play({ take, actFor, run, setTab }) {
  const { seat, race } = page;
  const piles = seat.cards.filter((card) => card.symbol);
  const cards = seat.cards.filter((card) => !card.symbol);
  const card = (card) => html`<${Card} key=${card.title} card=${card} take=${take} />`;
  const section = ({ heading, offers }) =>
    html`<section key=${heading}>
      <h2 class="heading">${heading}</h2>
      <${Offers} offers=${offers} take=${take} />
    </section>`;
  const isCash = ({ offers }) => offers[0].group === "cash";
  const leading = cards.filter((card) => card.leads);
  return html`
    ${race && html`<${Buzzer} race=${race} seat=${seat} />`}
    ${
      piles.length > 0 &&
      html`<ul class="piles" aria-label="Your hand">
        ${piles.map((pile) => html`<${Pile} card=${pile} />`)}
      </ul>`
    }
    ${leading.map(card)}
    ${
      seat.board_link &&
      html`<button class="offer to-board" onClick=${() => setTab("Board")}>
        <${Icon} name="hexagon" />${seat.board_link}
      </button>`
    }
    ${seat.sections.filter((each) => !isCash(each)).map(section)}
    <${News} />
    ${cards.filter((card) => !card.leads).map(card)} ${seat.sections.filter(isCash).map(section)}
    ${
      seat.more.length > 0 &&
      html`<button
        class="quiet"
        onClick=${() => take({ label: "More", folded: seat.more, hasTopics: true })}
      >
        More…
      </button>`
    }
    ${seat.is_banker && html`<${Banking} seat=${seat} actFor=${actFor} run=${run} />`}
  `;
}
