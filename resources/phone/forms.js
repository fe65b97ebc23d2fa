// The form for what an offer leaves to fill. The laptop says what it would do, or why not.
import { html } from "./html.js";
import { ask, page } from "./link.js";
import { Icon } from "./parts.js";
import { useEffect, useRef, useState } from "./preact.js";

const MOST_STEPPERS = 8;
const RECORDS = 3;
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
const known = (field) => page.names?.[field.refers] ?? [];

function Keypad({ field, value, set }) {
  const [isFresh, setFresh] = useState(true);
  const change = (figure) => {
    setFresh(false);
    set(figure);
  };
  const type = (digit) => change(Number(`${isFresh ? "" : (value ?? "")}${digit}`.slice(0, 9)));
  const key = (digit) => html`<button type="button" onClick=${() => type(digit)}>${digit}</button>`;
  return html`<div role="group" aria-label=${field.label}>
    <p class="readout"><span>${field.label}</span><output>${value ?? 0}</output></p>
    <div class="keypad">
      ${[..."123456789"].map(key)}
      <button type="button" aria-label="Clear" onClick=${() => change(0)}>C</button>
      ${key("0")}
      <button
        type="button"
        aria-label="Rub out"
        onClick=${() => change(Math.floor((value ?? 0) / 10))}
      >
        <${Icon} name="delete" />
      </button>
    </div>
  </div>`;
}

function Figure({ field, value, set }) {
  const typed = (event) => set(Number(event.target.value.replace(/\D/g, "")) || undefined);
  return html`<label class="figure">
    <span>${field.label}</span>
    <input inputmode="numeric" maxlength="9" value=${value || ""} onInput=${typed} />
  </label>`;
}

function Chips({ field, isOn, tap }) {
  const chip = (choice) =>
    html`<button type="button" aria-pressed=${isOn(choice)} onClick=${() => tap(choice)}>
      ${choice || "None"}
    </button>`;
  return html`<fieldset>
    <legend>${field.label}</legend>
    <div class="chips">${field.choices.map(chip)}</div>
  </fieldset>`;
}

function focusNext(input) {
  const inputs = [...input.form.querySelectorAll("input")];
  inputs[inputs.indexOf(input) + 1]?.focus();
}

// Browsers differ too much in how they show a datalist, so the completions are buttons.
function Text({ field, value = "", set }) {
  const [hasFocus, setFocus] = useState(false);
  const input = useRef();
  const starts = (name) => plain(name).startsWith(plain(value));
  const isExact = (name) => plain(name) === plain(value);
  const exactFirst = (one, other) => isExact(other) - isExact(one);
  const likely = value ? known(field).filter(starts).sort(exactFirst).slice(0, 3) : [];
  const choose = (name) => {
    focusNext(input.current);
    set(name);
  };
  const leave = () => {
    setFocus(false);
    set(likely.find(isExact) ?? value);
  };
  const onKey = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    choose(likely[0] ?? value);
  };
  const completion = (name) =>
    html`<button
      type="button"
      onPointerDown=${(e) => e.preventDefault()}
      onClick=${() => choose(name)}
    >
      ${name}
    </button>`;
  return html`<label>
      <span>${field.label}</span>
      <input
        ref=${input}
        value=${value}
        maxlength="200"
        autocomplete="off"
        autocorrect=${false}
        enterkeyhint="next"
        onInput=${(event) => set(event.target.value)}
        onKeyDown=${onKey}
        onFocus=${() => setFocus(true)}
        onBlur=${leave}
      />
    </label>
    ${hasFocus && likely.length > 0 && html`<div class="chips likely">${likely.map(completion)}</div>`}`;
}

function Steppers({ field, value = [], set }) {
  const row = (name) => {
    const count = value.filter((each) => each === name).length;
    const fewer = () => set(value.filter((_, index) => index !== value.indexOf(name)));
    return html`<div class="stepper ${count ? "some" : ""}">
      <button
        type="button"
        aria-label="${field.label}: one more ${name}"
        onClick=${() => set([...value, name])}
      >
        <b>${count}</b>${name}
      </button>
      <button
        type="button"
        aria-label="${field.label}: one ${name} fewer"
        disabled=${!count}
        onClick=${fewer}
      >
        <${Icon} name="minus" />
      </button>
    </div>`;
  };
  return html`<fieldset>
    <legend>${field.label}</legend>
    <div class="steppers">${known(field).map(row)}</div>
  </fieldset>`;
}

function Names({ field, value = [], set }) {
  const [text, setText] = useState(value.join(", "));
  const typed = (event) => {
    setText(event.target.value);
    set(
      event.target.value
        .split(",")
        .map((name) => name.trim())
        .filter(Boolean),
    );
  };
  return html`<label>
    <span>${field.label}, with commas between</span>
    <input value=${text} maxlength="400" onInput=${typed} />
  </label>`;
}

function Records({ field, value = [], set }) {
  const row = (_, index) => {
    const change = (key) => (item) =>
      set((rows = []) =>
        Array.from({ length: RECORDS }, (_, n) => ({
          ...rows[n],
          ...(n === index && { [key]: item }),
        })),
      );
    return html`<div class="record" role="group" aria-label="${field.label} ${index + 1}">
      ${field.parts.map(
        (part) =>
          html`<${Field}
            field=${part}
            value=${value[index]?.[part.key]}
            set=${change(part.key)}
          />`,
      )}
    </div>`;
  };
  return Array.from({ length: RECORDS }, row);
}

function Field(given) {
  const { field, value, set, hasKeypad } = given;
  switch (field.type) {
    case "whole":
      return html`<${hasKeypad ? Keypad : Figure} ...${given} />`;
    case "choice":
      return html`<${Chips} field=${field} isOn=${(choice) => choice === value} tap=${set} />`;
    case "flag":
      return html`<button type="button" aria-pressed=${!!value} onClick=${() => set(!value)}>
        ${field.label}
      </button>`;
    case "records":
      return html`<${Records} ...${given} />`;
    case "names": {
      const isOn = (choice) => (value ?? []).includes(choice);
      const tap = (choice) => set(field.choices.filter((each) => (each === choice) !== isOn(each)));
      if (field.choices.length) return html`<${Chips} field=${field} isOn=${isOn} tap=${tap} />`;
      const areFew = known(field).length > 0 && known(field).length <= MOST_STEPPERS;
      return html`<${areFew ? Steppers : Names} ...${given} />`;
    }
    default:
      return html`<${Text} ...${given} />`;
  }
}

function filledIn(offer, values) {
  const action = { ...values };
  for (const { key, type } of offer.fields) {
    if (type === "records")
      action[key] = action[key]?.filter((row) => Object.values(row).some(Boolean));
    if (type === "choice" && Array.isArray(offer.action[key])) action[key] = [action[key]].flat();
    if (action[key] === "") delete action[key];
  }
  return action;
}

function suggested(offer) {
  const values = { ...offer.action };
  for (const { key, type, choices } of offer.fields) {
    if (type === "choice") values[key] = [values[key] ?? choices[0]].flat()[0];
  }
  return values;
}

export function Form({ offer, submit }) {
  const [values, setValues] = useState(() => suggested(offer));
  const [isTouched, setTouched] = useState(false);
  const [verdict, setVerdict] = useState({ ok: true, text: offer.note });
  const action = filledIn(offer, values);
  const isLong = offer.fields.some((field) => field.type === "records");
  useEffect(() => {
    let isCurrent = true;
    const timer = setTimeout(async () => {
      const answer = await ask({ t: "preview", action });
      if (isCurrent && (answer.ok || (isTouched && !isLong)))
        setVerdict({ ...answer, text: answer.text || offer.note });
    }, 120);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [JSON.stringify(action)]);
  const setter = (key) => (value) => {
    setTouched(true);
    setValues((old) => ({ ...old, [key]: typeof value === "function" ? value(old[key]) : value }));
  };
  const onSubmit = async (event) => {
    event.preventDefault();
    const answer = await submit(action);
    if (!answer.ok && answer.text) setVerdict(answer);
  };
  const figures = offer.fields.filter((field) => field.type === "whole");
  const hasKeypad = figures.length === 1;
  const fields = [...offer.fields.filter((field) => !figures.includes(field)), ...figures];
  // Real dice with nothing entered would be rolled by the app.
  const isBlank = ({ key, type, low, refers }) =>
    type === "whole"
      ? (values[key] ?? 0) < low
      : type === "names" && known({ refers }).length > 0 && !values[key]?.length;
  const isEmpty = offer.fields.every(isBlank);
  return html`<form class=${hasKeypad ? "with-keypad" : ""} onSubmit=${onSubmit}>
    ${fields.map(
      (field) =>
        html`<${Field}
          key=${field.key}
          field=${field}
          value=${values[field.key]}
          set=${setter(field.key)}
          hasKeypad=${hasKeypad}
        />`,
    )}
    <p class="verdict ${verdict.ok ? "" : "against"}" role="status">
      ${verdict.ok && verdict.text && verdict.text !== offer.note && html`<b>If you enter it: </b>`}${verdict.text}
    </p>
    <button class="primary" disabled=${page.busy || isEmpty}>Enter</button>
  </form>`;
}
