// Finding the page's elements, for every other script.
/* exported one, all, input */

/**
 * The first such element, which the template is known to have.
 * @param {string} selector
 * @param {ParentNode} within
 */
const one = (selector, within = document) => /** @type {HTMLElement} */ (within.querySelector(selector));

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
const input = (selector, within = document) => /** @type {HTMLInputElement} */ (one(selector, within));

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
