import type { Backend } from '@prescale/core';

/** A cloud's backend of machines, which has these optional abilities for certain. */
export type MachineBackend = Backend & Required<Pick<Backend, 'release' | 'cancelShortfall' | 'removeHosts' | 'check'>>;

/** The same, where the machines are a cluster's nodes. */
export type NodeBackend = MachineBackend & Required<Pick<Backend, 'nodeLabels'>>;
