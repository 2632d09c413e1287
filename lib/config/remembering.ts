/** For a pure function that is asked the same few things many times over. What it holds is bounded. */
export function remembering<Key, Answer>(find: (key: Key) => Answer, most = 1000): (key: Key) => Answer {
  const answers = new Map<Key, Answer>()
  return (key) => {
    const known = answers.get(key)
    if (known !== undefined || answers.has(key)) return known as Answer
    if (answers.size === most) answers.clear()
    const answer = find(key)
    answers.set(key, answer)
    return answer
  }
}
