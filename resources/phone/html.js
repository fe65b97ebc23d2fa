// Templates in which a Hebrew or Arabic name keeps its place in an English sentence.
// The rule is that of engine/core/bidi.py. Only what is shown is marked, never a value.
import { html as plain } from "./preact.js";

const [START, END] = ["\u2067", "\u2069"];
const LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]";
const WORD = new RegExp(`${LETTER}+`, "g");
const NAME = new RegExp(`${LETTER}+(?:[-'’" \u00a0\u200c\u200d]+${LETTER}+)*`, "g");

function readsLeftward(text) {
  if (!text.match(/\p{L}/u)?.[0].match(WORD) || /→| · /.test(text)) return false;
  const others = text.replace(WORD, " ").match(/\p{L}+/gu) ?? [];
  const weight = others.reduce((sum, word) => sum + (/^\p{Ll}+$/u.test(word) ? 4 : 1), 0);
  return weight < text.match(WORD).length;
}

const withNames = (text) => text.replace(NAME, `${START}$&${END}`);

function isolated(child) {
  if (typeof child === "string") {
    if (child.includes(START)) return child;
    if (readsLeftward(child)) return START + child + END;
    const [, heading, rest = ""] = child.match(/^(.*?: )(.*)$/s) ?? [];
    return readsLeftward(rest) ? withNames(heading) + START + rest + END : withNames(child);
  }
  if (Array.isArray(child)) return child.map(isolated);
  if (child?.props?.children) child.props.children = isolated(child.props.children);
  return child;
}

export const html = (...template) => isolated(plain(...template));
