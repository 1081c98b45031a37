/** Why a sample is not learned, and what is made of it. Its `reason` is for a person. */
export type Doubt =
  /** Part of the demand may be left out. The value can raise the count, and never lowers it. */
  | { readonly kind: 'partial'; readonly reason: string }
  /** It is far above all that came before, and waits for the next samples. Until then the demand is missing. */
  | { readonly kind: 'wild'; readonly reason: string }
  /** The next samples have confirmed a wild value. It is followed as a burst. */
  | { readonly kind: 'surge'; readonly reason: string }
  /** It is far below what is usual at this time, and is followed slowly. */
  | {
      readonly kind: 'collapse';
      readonly reason: string;
      /** The demand before it. */
      readonly usual: number;
      /** How much of what that demand needs is still kept. It falls from 1 to 0. */
      readonly share: number;
    }
  /** The source gives a running total. The demand is missing, and is not forecast. */
  | { readonly kind: 'counter'; readonly reason: string };

/** Whether a sample in this doubt says nothing that could be sized for. */
export const voidsValue = (doubt: Doubt | undefined): boolean => doubt?.kind === 'wild' || doubt?.kind === 'counter';
