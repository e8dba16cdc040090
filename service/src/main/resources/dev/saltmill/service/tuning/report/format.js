// Numbers and text as the page shows them.
/* exported digits, millis, bytes, dollars, count, element */

/** @param {number} value */
function digits(value) {
  return value.toLocaleString("en-US", { maximumSignificantDigits: 3 });
}

/** @param {number} value */
function millis(value) {
  return value >= 999.5 ? `${digits(value / 1000)} s` : `${digits(value)} ms`;
}

/** @param {number} value */
function bytes(value) {
  const units = ["B", "KiB", "MiB", "GiB", "TiB"];
  const step = Math.min(Math.floor(Math.log2(Math.max(value, 1)) / 10), units.length - 1);
  const amount = value / 1024 ** step;
  return `${amount >= 100 ? Math.round(amount) : digits(amount)} ${units[step]}`;
}

/** @param {number} value */
function dollars(value) {
  return value >= 0.1 && value < 100 && !Number.isInteger(value)
    ? `$${value.toFixed(2)}`
    : `$${digits(value)}`;
}

/**
 * @param {number} amount
 * @param {string} noun
 */
function count(amount, noun) {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

/**
 * The one way that the page makes elements. A string among the children becomes text, never markup.
 *
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
