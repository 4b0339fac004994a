/** Replies for requests that the module could not serve. They carry a key, for the asker to translate. */
import { t } from "../dom.mjs";

/**
 * @param {string} key
 * @returns {{status: "failed", text: string, key: string}}
 */
export const failure = key => ({ status: "failed", text: t(key), key });

/** @param {{text: string, key?: string}} reply  One with no key is the daemon's, and already in that language */
export const whyFailed = ({ text, key }) => key ? t(key) : text;
