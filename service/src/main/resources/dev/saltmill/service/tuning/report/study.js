// The study's shape, and ways to slice its rows.
/* exported isMeasured, distinct, groupBy, gpusOf, estimateOn */

/**
 * @typedef {object} Study
 * @property {string} [id]
 * @property {string} state
 * @property {string} startedAt
 * @property {number} cells how many rows the finished study has
 * @property {number} repeats
 * @property {{cores: number, workers: number, os: string, java: string}} machine
 * @property {Row[]} rows
 *
 * @typedef {object} Row
 * @property {string} profile
 * @property {string} scheme
 * @property {Record<string, number | string>} parameters
 * @property {string} [error]
 * @property {Result} [result]
 * @property {Estimate[]} [attack]
 *
 * @typedef {object} Result
 * @property {string} [kernel]
 * @property {number} medianMillis
 * @property {number} minMillis
 * @property {number} maxMillis
 * @property {number} [cpuMillis]
 * @property {number} memoryBytes
 * @property {number} [allocatedBytes]
 * @property {number} concurrency
 * @property {number} perSecond
 *
 * @typedef {object} Estimate
 * @property {string} gpu
 * @property {number} guessesPerSecond
 * @property {number} dollarsPerHour
 * @property {number} dollarsPerBillionGuesses
 *
 * @typedef {Row & {result: Result}} Measured
 */

/**
 * @param {Row} row
 * @returns {row is Measured}
 */
function isMeasured(row) {
  return row.result !== undefined;
}

/**
 * @template T
 * @param {T[]} values
 */
function distinct(values) {
  return [...new Set(values)];
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string} keyOf
 * @returns {[string, T[]][]} the groups, in the order of their first items
 */
function groupBy(items, keyOf) {
  /** @type {Map<string, T[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    groups.set(key, [...(groups.get(key) ?? []), item]);
  }
  return [...groups];
}

/**
 * @param {Row[]} rows
 * @returns {{gpu: string, dollarsPerHour: number}[]}
 */
function gpusOf(rows) {
  const estimates = rows.flatMap((row) => row.attack ?? []);
  return groupBy(estimates, (estimate) => estimate.gpu).map(([, [first]]) => first);
}

/**
 * @param {Row} row
 * @param {string} gpu
 */
function estimateOn(row, gpu) {
  return row.attack?.find((estimate) => estimate.gpu === gpu);
}
