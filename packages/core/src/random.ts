/** A number from 0 up to 1. Injected, so that a simulation can replay from a seed. */
export type Random = () => number

/** Each request to the platform costs as much as a job, so one brings many. */
const drawn: number[] = []

export const systemRandom: Random = () => {
  if (drawn.length === 0) drawn.push(...crypto.getRandomValues(new Uint32Array(256)))
  return (drawn.pop() as number) / 2 ** 32
}

const CHARS_PER_DRAW = 6

/** Lower-case letters and digits, 31 random bits for each draw. */
export function randomId(random: Random, draws = 2): string {
  let id = ''
  for (let draw = 0; draw < draws; draw++) {
    const bits = Math.floor(random() * 36 ** CHARS_PER_DRAW)
    id += bits.toString(36).padStart(CHARS_PER_DRAW, '0')
  }
  return id
}

/** The same numbers for the same seed, for tests and simulations. */
export function seededRandom(seed: number): Random {
  let state = seed
  return () => {
    state = (state + 0x9e3779b9) | 0
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b)
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35)
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32
  }
}
