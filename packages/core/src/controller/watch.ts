import { Subject } from 'rxjs';
import type { Notice } from '../contracts/context.js';
import type { Frame } from '../frame/frame.js';
import type { Clock } from '../time/clock.js';
import type { Group, Member } from './create-group.js';
import type { ControllerEvent } from './events.js';
import { recordEvents } from './record-events.js';
import { type MemberStatus, summarizeTick, type TickStatus } from './status.js';

/** A loop's frame as it came out, and how long its tick took. */
export interface MemberFrame {
  readonly member: Member;
  readonly frame: Frame;
  readonly tookMs: number;
}

/** Gathers what a controller's loops say, and keeps a summary of the last tick of each. */
export class Watch {
  readonly frames = new Subject<MemberFrame>();
  readonly events = new Subject<ControllerEvent>();
  /** Not the frames: a thousand of those, each kept for a minute, swell the heap by far more than their size. */
  private readonly latest = new WeakMap<Member, { mode: Frame['runtime']['mode']; tick: TickStatus }>();

  constructor(
    private readonly clock: Clock,
    private readonly owns: (group: Group) => boolean,
  ) {}

  follow(group: Group): void {
    const { clock } = this;
    for (const member of group.members) {
      const { name, kind, loop } = member;
      loop.events$.subscribe((event) => this.events.next({ ...event, [kind]: name }));
      loop.frames$.subscribe((frame) => {
        const one = { member, frame, tookMs: Math.max(0, clock.now() - frame.now) };
        this.latest.set(member, { mode: frame.runtime.mode, tick: summarizeTick(frame, one.tookMs) });
        this.frames.next(one);
      });
      recordEvents(member, { clock, owns: () => this.owns(group), emit: (notice) => this.say(notice, member) });
    }
  }

  /** What a group last did says nothing once it has stopped. */
  forget({ members }: Group): void {
    for (const member of members) this.latest.delete(member);
  }

  say(notice: Notice, about?: Member): void {
    if (notice.data?.error === 'aborted') return;
    this.events.next({ time: this.clock.now(), ...notice, ...(about && { [about.kind]: about.name }) });
  }

  statusOf(group: Group): MemberStatus[] {
    const owned = this.owns(group);
    return group.members.map((member) => {
      const { name, kind, pool, loop } = member;
      const last = this.latest.get(member);
      const mode = last?.mode() ?? loop.mode;
      return {
        name,
        kind,
        group: member.group,
        pool,
        mode,
        owned,
        last: last?.tick,
      };
    });
  }
}
