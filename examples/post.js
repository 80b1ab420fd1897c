import { TRY_AGAIN } from './refusal.js'

/** Gives the server's `{ status, text }`, and 503 if it cannot be reached. */
export async function post(path, body) {
  try {
    const response = await fetch(path, { method: 'POST', body })
    return { status: response.status, text: response.status < 500 ? await response.text() : TRY_AGAIN }
  } catch {
    return { status: 503, text: TRY_AGAIN }
  }
}
