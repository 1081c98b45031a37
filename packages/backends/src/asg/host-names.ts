import type { BusyHosts, Context } from '@prescale/core';
import { inBatches } from '../shared/in-batches.js';
import { loadClient } from '../shared/load-client.js';
import { connect } from './client.js';
import type { AsgOptions } from './options.js';

// Releases from 2027 on need Node 22.
const INSTALL = '@aws-sdk/client-ec2@3.1184';
const VALUES_IN_A_FILTER = 200;

/** The address in a name such as `ip-10-0-0-7.ec2.internal`, or in `10.0.0.7`. */
function addressIn(host: string): string | undefined {
  return (/^ip-(\d+(?:-\d+){3})(?:$|\.)/i.exec(host) ?? /^(\d+(?:\.\d+){3})$/.exec(host))?.[1]?.replaceAll('-', '.');
}

/**
 * A group lists only IDs, and a worker goes by its address unless its subnet says otherwise. This turns addresses into
 * IDs, and rejects if it cannot, so that nothing is removed.
 */
export function withInstanceIds(source: BusyHosts, options: AsgOptions): BusyHosts {
  const load = async () => (await loadClient(INSTALL, () => import('@aws-sdk/client-ec2'))).EC2;
  const call = connect(load, { ...options, endpoint: options.ec2Endpoint });

  async function instancesAt(Values: string[], context: Context) {
    const found = [];
    let NextToken: string | undefined;
    do {
      const query = { Filters: [{ Name: 'private-ip-address', Values }], NextToken };
      const answer = await call(
        'ec2:DescribeInstances',
        (aws, sending) => aws.describeInstances(query, sending),
        context,
      );
      found.push(...(answer.Reservations ?? []).flatMap(({ Instances = [] }) => Instances));
      ({ NextToken } = answer);
    } while (NextToken);
    return found;
  }

  return {
    async busyHosts(context) {
      const hosts = await source.busyHosts(context);
      const instances = [];
      const addresses = [...new Set(hosts.flatMap((host) => addressIn(host) ?? []))];
      for (const some of inBatches(addresses, VALUES_IN_A_FILTER))
        instances.push(...(await instancesAt(some, context)));
      const found = new Set(instances.map(({ PrivateIpAddress }) => PrivateIpAddress ?? ''));
      const others = hosts.filter((host) => !found.has(addressIn(host) ?? host));
      return [...others, ...instances.flatMap(({ InstanceId }) => InstanceId ?? [])];
    },
  };
}
