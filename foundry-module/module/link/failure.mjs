/** Replies for requests that the module could not serve. They carry a key, for the asker to translate. */
import { t } from "../dom.mjs";

/** @typedef {{status: "failed", text: string, key?: string}} Failure  A request on which there was no ruling */

/**
 * @param {string} key
 * @returns {Failure}
 */
export const failure = key => ({ status: "failed", text: t(key), key });

/** @param {Failure} reply  One with no key is the daemon's, and already in that language */
export const whyFailed = ({ text, key }) => key ? t(key) : text;
