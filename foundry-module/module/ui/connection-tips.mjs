/** Tips for a failed connection. A page is never told the cause, so they go by its address and its browser. */
import { t } from "../dom.mjs";

export const isLocal = (hostname = location.hostname) => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);

/**
 * What to try when the daemon cannot be reached.
 * @param {{protocol: string, hostname: string}} [page]
 * @param {string} [browser]  Its user agent
 */
export function connectionTips({ protocol, hostname } = location, browser = navigator.userAgent) {
  const tips = [t("Advice.Start"), t("Advice.Port")];
  if (isLocal(hostname)) return tips;
  if (protocol === "http:") return [...tips, t("Advice.PlainHttp")];
  const safari = /Safari\//.test(browser) && !/Chrom(e|ium)\//.test(browser);
  return [...tips, safari ? t("Advice.Safari") : t("Advice.LocalNetwork")];
}
