import { type Context, isPrescaleError, PrescaleError } from '@prescale/core';
import { replyBudget } from '../shared/bounded-reply.js';
import type { Api, Call } from './api.js';
import type { Node } from './nodes.js';
import type { AckOptions } from './options.js';

/** The settings of ACK's own auto scaling. */
export interface AutoScaling {
  readonly min: number;
  readonly max: number;
  readonly type?: string;
}

/** A node pool at one moment. */
export interface Pool {
  readonly state: string;
  /** The desired size, or the minimum under auto scaling. */
  readonly requested: number;
  /** How many machines exist, in any condition. */
  readonly machines: number;
  readonly nodes: readonly Node[];
  readonly autoScaling?: AutoScaling;
}

interface Detail {
  status?: { state?: string; total_nodes?: number };
  scaling_group?: { desired_size?: number };
  auto_scaling?: { enable?: boolean; min_instances?: number; max_instances?: number; type?: string };
}

const PAGE_SIZE = 100;

export interface PoolCalls {
  read(context: Context): Promise<Pool>;
  /** Sets `requested`. Without auto scaling, a size below `machines` removes nodes undrained. */
  request(count: number, pool: Pool, context: Context): Promise<string | undefined>;
  /** Drains and releases instances. The desired size falls by as many. */
  remove(ids: readonly string[], pool: Pool, context: Context): Promise<string | undefined>;
}

/** The calls on one node pool. Each write resolves to the ID of its task. */
export function poolCalls(api: Api, { clusterId, nodePoolId }: AckOptions): PoolCalls {
  const path = `/clusters/${clusterId}/nodepools/${nodePoolId}`;

  /** `total` is above the number of nodes if the list came in part. */
  async function listNodes(context: Context): Promise<{ nodes: Node[]; total: number }> {
    const byId = new Map<string, Node>();
    const budget = replyBudget('ACK');
    for (let number = 1, listed = 0; ; number++) {
      const query = { nodepool_id: nodePoolId, pageSize: `${PAGE_SIZE}`, pageNumber: `${number}` };
      const answer = await api<{ nodes?: Node[] | null; page?: { total_count?: number } }>(
        { action: 'DescribeClusterNodes', method: 'GET', path: `/clusters/${clusterId}/nodes`, query, budget },
        context,
      );
      const nodes = answer.nodes ?? (answer.page && []);
      if (!Array.isArray(nodes)) throw new PrescaleError('invalid-response', "ACK's list of nodes is not a list");
      // A node comes twice if the list shifts between pages.
      for (const node of nodes) if (node.instance_id) byId.set(node.instance_id, node);
      listed += nodes.length;
      const total = answer.page?.total_count;
      const isLast = total === undefined ? nodes.length < PAGE_SIZE : listed >= total || nodes.length === 0;
      if (isLast) return { nodes: [...byId.values()], total: Math.max(byId.size, total ?? listed) };
    }
  }

  async function write(call: Call, { state }: Pool, context: Context): Promise<string | undefined> {
    try {
      return (await api<{ task_id?: string }>(call, context)).task_id;
    } catch (error) {
      // The code for a pool that is occupied is not documented, but its state tells.
      const isVague = isPrescaleError(error) && ['invalid-options', 'conflict'].includes(error.code);
      throw isVague && state !== 'active' ? new PrescaleError('busy', `The pool is ${state}. ${error.message}`) : error;
    }
  }

  return {
    async read(context: Context): Promise<Pool> {
      const { nodes, total } = await listNodes(context);
      // Last, so that the sizes are as fresh as can be when a write follows.
      const detail = await api<Detail>({ action: 'DescribeClusterNodePoolDetail', method: 'GET', path }, context);
      return poolOf(detail, nodes, total);
    },

    request(count: number, pool: Pool, context: Context) {
      const auto = pool.autoScaling;
      const body = auto
        ? { auto_scaling: { enable: true, min_instances: count, max_instances: auto.max, type: auto.type } }
        : { scaling_group: { desired_size: count } };
      return write({ action: 'ModifyClusterNodePool', method: 'PUT', path, body }, pool, context);
    },

    remove(ids: readonly string[], pool: Pool, context: Context) {
      const query = { instance_ids: JSON.stringify(ids), drain_node: 'true', release_node: 'true' };
      return write({ action: 'RemoveNodePoolNodes', method: 'DELETE', path: `${path}/nodes`, query }, pool, context);
    },
  };
}

function poolOf({ status, scaling_group, auto_scaling: auto }: Detail, nodes: readonly Node[], total: number): Pool {
  const machines = Math.max(total, status?.total_nodes ?? 0);
  // A guessed maximum would be written back, and one that is too low removes nodes.
  const autoScaling = auto?.enable
    ? { min: auto.min_instances ?? 0, max: auto.max_instances ?? NaN, type: auto.type || undefined }
    : undefined;
  const requested = autoScaling?.min ?? scaling_group?.desired_size ?? machines;
  if (!status?.state || ![requested, machines, autoScaling?.max ?? 0].every(Number.isInteger)) {
    throw new PrescaleError('invalid-response', "ACK's description of the node pool lacks its state or its sizes");
  }
  return { state: status.state, requested, machines, nodes, autoScaling };
}
