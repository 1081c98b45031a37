import { play, scenario } from '@prescale/core/testing';

const morning = scenario().steady({ at: 10, until: '05:00' }).ramp({ to: 80, until: '07:00' }).steady({ for: '1h' });

export const playMorning = () => play(morning, { capacityPerReplica: 4, lead: '10m', maxReplicas: 50 });
