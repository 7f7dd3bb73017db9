// Work out what is typed in a box. This follows judging/typed.py, and a test compares the two.

const LONGEST = 300;
// Python reads more than this, such as other scripts' digits and 0b101, so those are left to it.
const FAMILIAR = /^[ -^`-~÷−–×√£$€²³]*$/;
const OTHER_BASE = /0[bo]/i;
const SIGNS = { "÷": "/", "−": "-", "–": "-", "^": "**" };
const RAISED = { "²": "2", "³": "3" };
const DIGITS = String.raw`(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?`;
const NUMBER = String.raw`(?<![\w.²³])(${DIGITS})`;
const THOUSANDS = /(?<![\d.,])[1-9]\d{0,2}(,\d{3})+(?![\d,])/g;
const TOKEN = new RegExp(String.raw`${DIGITS}|[a-z]\w*|\*\*|\S`, "g");
const FAULTS = {
  comma: (code) => code.includes(","),
  unknown: (code) => code.includes("#"),
  brackets: (code) => code.split("(").length !== code.split(")").length,
  "no-times": (code) => /(?<![a-z\d])[\d.]+\s*\(|\)\s*[\d(]/.test(code),
  "side-by-side": (code) => /[\d.] [\d.]/.test(code),
};
const OPERATORS = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => (b === 0 ? stop("zero") : a / b),
  "**": (a, b) => (a === 0 && b < 0 ? stop("undefined") : a ** b),
};
const logarithm = (log) => (x) => (x > 0 ? log(x) : stop("undefined"));
const FUNCTIONS = {
  sqrt: Math.sqrt,
  log: logarithm(Math.log),
  log2: logarithm(Math.log2),
  log10: logarithm(Math.log10),
  exp: Math.exp,
  abs: Math.abs,
};

class Stop {
  constructor(fault) {
    this.fault = fault;
  }
}

/** Gives its `value`, or a `fault` from typed.py's ADVICE, or neither if only Python can tell. */
export function workedOut(text) {
  if (!FAMILIAR.test(text) || OTHER_BASE.test(text)) return {};
  if (text.length > LONGEST) return { fault: "too-long" };
  const code = asPython(text);
  const fault = Object.keys(FAULTS).find((name) => FAULTS[name](code));
  if (fault) return { fault };
  try {
    const tree = parsed(code.match(TOKEN) ?? []);
    return { value: evaluated(tree), hasWorking: hasSteps(tree) };
  } catch (error) {
    if (error instanceof Stop) return { fault: error.fault };
    throw error;
  }
}

export function asPython(text) {
  const share = (_, number) => `${Number((number / 100).toPrecision(12))} `;
  return text
    .toLowerCase()
    .replace(/[÷−–^]/g, (sign) => SIGNS[sign])
    .replace(/[£$€]|(?<![\w²³])(math|np)\./g, " ")
    .replace(/×|(?<![a-z])x(?![a-z])/g, " * ")
    .replace(THOUSANDS, (number) => number.replaceAll(",", ""))
    .replace(new RegExp(String.raw`√\s*${NUMBER}`, "g"), "sqrt($1)")
    .replaceAll("√", "sqrt")
    .replace(new RegExp(String.raw`${NUMBER}\s*%`, "g"), share)
    .replace(/[²³]+/g, (power) => `**${[...power].map((digit) => RAISED[digit]).join("")} `)
    .replace(/\bln\b/g, "log")
    .replace(/^\s*(answer)?\s*=/, "")
    .trim()
    .replace(/\s+/g, " ")
    .replaceAll("( ", "(")
    .replaceAll(" )", ")");
}

function stop(fault) {
  throw new Stop(fault);
}

/** A tree of numbers and [sign or function, ...operands], with Python's order of operations. */
function parsed(tokens) {
  const take = (...wanted) => wanted.includes(tokens[0]) && tokens.shift();
  const sum = () => chain(product, "+", "-");
  const product = () => chain(signed, "*", "/");

  function chain(operand, ...signs) {
    let tree = operand();
    while (signs.includes(tokens[0])) tree = [tokens.shift(), tree, operand()];
    return tree;
  }
  function signed() {
    const sign = take("+", "-");
    if (sign) return [sign, signed()];
    const base = single();
    return take("**") ? ["**", base, signed()] : base;
  }
  function single() {
    const token = tokens.shift() ?? "";
    if (/^\.?\d/.test(token) && !/^0+[1-9]\d*$/.test(token)) return Number(token);
    const isCall = Object.hasOwn(FUNCTIONS, token) && take("(");
    if (!isCall && token !== "(") stop("unknown");
    const inside = sum();
    if (!take(")")) stop("unknown");
    return isCall ? [token, inside] : inside;
  }

  const tree = sum();
  return tokens.length ? stop("unknown") : tree;
}

function evaluated(tree) {
  const value = Array.isArray(tree) ? applied(tree[0], tree.slice(1).map(evaluated)) : tree;
  // Python's whole numbers stay exact beyond this, and JavaScript's do not.
  if (Math.abs(value) > Number.MAX_SAFE_INTEGER) stop();
  return Number.isNaN(value) ? stop("undefined") : value;
}

function applied(name, operands) {
  if (name in FUNCTIONS) return FUNCTIONS[name](...operands);
  return operands.length === 1 ? OPERATORS[name](0, ...operands) : OPERATORS[name](...operands);
}

function hasSteps(tree) {
  return Array.isArray(tree) && (tree.length > 2 || tree[0] in FUNCTIONS || hasSteps(tree[1]));
}
