/** The answer, unless it takes over `seconds`. Then it fails with the error that `late` makes. */
export function withinDeadline<Answer>(
  answer: Answer | PromiseLike<Answer>,
  seconds: number,
  late: () => Error,
): Answer | Promise<Answer> {
  if (!(answer as PromiseLike<Answer> | undefined)?.then) return answer as Answer
  return new Promise((resolve, reject) => {
    // A longer delay would overflow, and fire at once.
    const timer = setTimeout(() => reject(late()), Math.min(seconds * 1000, 2 ** 31 - 1))
    Promise.resolve(answer)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer))
  })
}
