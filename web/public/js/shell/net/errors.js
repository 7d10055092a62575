// Telling apart the ways in which a call fails.

import { ApiError, hasCode } from "../../../lib/errors.js";

/**
 * @param {unknown} error
 * @returns {error is ApiError}
 */
export function isTemporary(error) {
  return error instanceof ApiError && error.passing;
}

/**
 * @param {unknown} error
 * @param {string} reason
 */
export function hasReason(error, reason) {
  return error instanceof ApiError && error.reason === reason;
}

/**
 * @param {unknown} error
 * @returns {Lockout | null} Null for any other failure.
 */
export function lockoutOf(error) {
  if (hasCode(error, ["banned"])) return "banned";
  if (!hasCode(error, ["unauthorized"])) return null;
  return error.reason === "signed_out" ? "signed-out" : "unknown";
}
