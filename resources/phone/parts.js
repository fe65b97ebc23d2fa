// Small pieces that every screen uses.
import { html } from "./html.js";
import { useEffect, useRef } from "./preact.js";

export function Icon({ name, folder = "icons" }) {
  const picture = `url(/${folder}/${name}.svg)`;
  return html`<span class="icon" aria-hidden="true" style=${{ "--picture": picture }} />`;
}

export function Token({ who }) {
  const colors = { background: who.fill, color: who.ink };
  return html`<span class="token" aria-hidden="true" style=${colors}>${[...who.name][0]}</span>`;
}

export function Sheet({ title, close, children }) {
  const dialog = useRef();
  useEffect(() => dialog.current.showModal(), []);
  const tapBeside = (event) => event.target === dialog.current && close();
  return html`<dialog ref=${dialog} aria-label=${title} onclose=${close} onClick=${tapBeside}>
    <div class="sheet">
      <header>
        <h2>${title}</h2>
        <button class="round" aria-label="Close" onClick=${close}><${Icon} name="x" /></button>
      </header>
      ${children}
    </div>
  </dialog>`;
}

export function OfferButton({ offer, take, kind = "" }) {
  return html`<button class="offer ${kind}" onClick=${() => take(offer)}>
    <span>${offer.label}${offer.fields?.length || offer.folded ? "…" : ""}</span>
    ${offer.price && html`<b>${offer.price}</b>`}
  </button>`;
}

// Offers of one topic share a button, which opens a list of them.
export function Offers({ offers, take }) {
  const shown = [];
  for (const offer of offers) {
    const folded = offers.filter((other) => offer.topic && other.topic === offer.topic);
    if (folded.length < 2) shown.push(offer);
    else if (folded[0] === offer) shown.push({ label: offer.topic, folded });
  }
  return html`<div class="offers">
    ${shown.map((offer) => html`<${OfferButton} key=${offer.label} offer=${offer} take=${take} />`)}
  </div>`;
}
