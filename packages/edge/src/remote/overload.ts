import { FinalError } from './final-error.ts'

/** How long an overloaded object is left alone. */
export const OVERLOAD_REST_SECONDS = 3

/** The object turned a call away unread. Sending it again would only add to the load. */
export class Overloaded extends FinalError {
  constructor(cause?: unknown) {
    const message = 'The queue is overloaded. Try again later, or spread the work over more queues.'
    super('UNAVAILABLE', message, { cause })
  }
}

/** Runs calls, but none for a while after one has found the object overloaded. */
export function overloadGuard(): <T>(call: () => Promise<T>) => Promise<T> {
  let restUntil = 0
  return async (call) => {
    if (Date.now() < restUntil) throw new Overloaded()
    try {
      return await call()
    } catch (error) {
      const isOverloaded = error instanceof Overloaded || Object(Object(error).cause).overloaded
      if (isOverloaded) restUntil = Date.now() + OVERLOAD_REST_SECONDS * 1000
      throw error
    }
  }
}
