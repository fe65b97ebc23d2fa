// What the whole table may see: the standings, the market, the sheets and the history.
import { html } from "./html.js";
import { page } from "./link.js";
import { Token } from "./parts.js";

function Accounts({ title, accounts }) {
  const row = (who) =>
    html`<li key=${who.name} aria-current=${who.name === page.table.acting}>
      <${Token} who=${who} />
      <span><b>${who.name}</b><small>${who.status}</small></span>
      <b class="amount">${who.figure}</b>
    </li>`;
  return html`<ul class="card accounts" aria-label=${title}>
    ${accounts.map(row)}
  </ul>`;
}

function Market({ rows }) {
  const marker = (name) => {
    const company = page.table.companies.find((each) => each.name === name);
    return html`<i style=${{ background: company?.fill, color: company?.ink }}>${name}</i>`;
  };
  const square = (square) =>
    square
      ? html`<span class="square" style=${{ background: square.tint }}
          >${square.text}${square.markers.map(marker)}</span
        >`
      : html`<span />`;
  return html`<section>
    <h2 class="heading">Market</h2>
    <div
      class="market ${rows.length === 1 ? "folded" : ""}"
      role="group"
      aria-label="Market"
      tabindex="0"
    >
      ${rows.map((row) => html`<div>${row.map(square)}</div>`)}
    </div>
  </section>`;
}

// A table is too wide for a phone, so each of its rows becomes a paragraph.
function Lookup({ sheet }) {
  const fact = (text, index) =>
    text && html`<span><small>${sheet.headings[index + 1]}</small> ${text}</span>`;
  const row = ([name, ...facts]) =>
    html`<p class="facts"><b>${name}</b><span>${facts.map(fact)}</span></p>`;
  return html`<details class="card">
    <summary>${sheet.title}</summary>
    ${sheet.rows.map(row)}
  </details>`;
}

export function Table() {
  const { table, sheets } = page;
  return html`
    <${Accounts} title="Players" accounts=${table.players} />
    ${table.companies.length > 0 && html`<${Accounts} title="Companies" accounts=${table.companies} />`}
    ${sheets?.market.length > 0 && html`<${Market} rows=${sheets.market} />`}
    ${sheets?.tables.map((sheet) => html`<${Lookup} key=${sheet.title} sheet=${sheet} />`)}
    ${table.news.length > 0 && html`<p class="news">${table.news.join(" ")}</p>`}
  `;
}

export function History() {
  const row = (row, index) => {
    const notes = [
      row.by && !row.continues && `from ${row.by}’s phone`,
      row.is_corrected && "corrected",
      row.overruled.length > 0 && "overruled",
    ];
    const isFirstOfTurn = row.turn && row.turn !== page.history[index - 1]?.turn;
    return html`${isFirstOfTurn && html`<li class="turn">${row.turn}</li>`}
      <li class=${row.is_struck ? "struck" : ""}>
        <span><b>${row.who}</b> ${row.what}<small>${notes.filter(Boolean).join(", ")}</small></span>
        <span class="sum"><b>${row.amount}</b><small>${row.balance}</small></span>
      </li>`;
  };
  return html`<ol class="card history" aria-label="History">
    ${page.history.map(row)}
  </ol>`;
}
