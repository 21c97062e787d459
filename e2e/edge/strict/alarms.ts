// Local workerd has the rest of production's rules: one alarm, no overlap, and six retries from two
// seconds on before it is dropped (server/alarm-scheduler.c++; /durable-objects/api/alarms/).
// It does not count a constructor that throws, so a test of that drops the alarm itself.
import type { Life } from './scope.ts'

/** The real alarm of an object whose own `storage` methods may have been replaced. */
export const realAlarm = (storage, method: 'getAlarm' | 'deleteAlarm') =>
  Object.getPrototypeOf(storage)[method].call(storage)

/**
 * A past time is moved up to `Date.now()` (api/actor-state.c++, setAlarm). If that is the time of
 * the alarm that is ringing, no new run is scheduled (io/worker.c++, scheduleAlarm;
 * io/actor-sqlite.c++, setAlarm).
 */
export function applyAlarmRules(life: Life) {
  const { storage } = life.ctx
  const setAlarm = storage.setAlarm.bind(storage)
  storage.setAlarm = (time) => {
    const at = Math.max(Number(time), Date.now())
    return at === life.ringingAt ? realAlarm(storage, 'deleteAlarm') : setAlarm(at)
  }
}

/** The handler starts when the clock says its scheduled time (io/worker.c++, handleAlarm). */
export async function ringStrictly(life: Life, handler, info) {
  life.beginEvent(0)
  life.ringingAt = info.scheduledTime
  if (info.isRetry) life.tick()
  else life.now = Math.max(info.scheduledTime, life.tickedAt)
  try {
    await handler(info)
  } finally {
    life.ringingAt = undefined
  }
}
