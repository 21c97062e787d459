import { invalid } from '@dueq/core/errors.ts'
import type { Operation, Results } from '@dueq/core/protocol/operations.ts'
import type { Connection } from '@dueq/core/queue/connection.ts'
import type { Admission } from './admission.ts'
import { intercept } from './intercept.ts'
import type { Transactions } from './transactions.ts'

// What happens to the calls of a `Queue` inside its own object, at the moment when each is made.

/**
 * The engine never writes inside its owner's transaction, which could roll back what the engine
 * takes to be stored. A call in `transactionSync` waits for the commit, and fails on a rollback. One
 * in `transaction` is refused, since the transaction would be waiting for it in turn.
 */
export function keepOutOfTransactions(connection: Connection, transactions: Transactions): void {
  // An operation that is a promise keeps its turn, and its call fails if it rejects.
  const held = <Given>(operation: Given): Given =>
    transactions.isOpen
      ? (Promise.all([operation, committed(transactions)]).then(([ready]) => ready) as Given)
      : operation
  intercept(connection, 'call', (call) => (operation, signal) => call(held(operation), signal))
  intercept(connection, 'callInSlices', (call) => (first, next) => call(held(first), next))
}

function committed(transactions: Transactions): Promise<void> {
  return new Promise((resolve, reject) => {
    if (transactions.isAsyncOpen) {
      throw invalid(
        'The queue cannot be called inside storage.transaction(). To add a job that commits or ' +
          'rolls back with it, use pushSync. Make other calls before or after it.',
      )
    }
    transactions.onEnd((isCommitted) => {
      if (isCommitted) resolve()
      else reject(invalid('This call was made in a transaction that rolled back, and did nothing.'))
    })
  })
}

/** For the connection of the object's handler. */
export function admitReserves(connection: Connection, admission: Admission): void {
  intercept(connection, 'call', (call) => (given, signal) => {
    const operation = given as Operation | Promise<Operation>
    if (operation instanceof Promise) {
      operation.then(admission.onOperation.bind(admission), () => {})
    } else if (operation.op === 'reserve') {
      const send = (fitted: typeof operation) => call(fitted, signal) as Promise<Results['reserve']>
      return admission.reserve(operation, signal, send)
    } else admission.onOperation(operation)
    return call(given, signal)
  })
}
