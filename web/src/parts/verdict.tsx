import type { ComponentChildren } from "preact";
import type { Standing } from "../api/run-types";
import { type Tone, toneOf } from "../text/tone";
import { Icon } from "./icon";

/** A standing as a Pill or a Banner takes it. */
export const lookOf = ({ label, tone }: Standing) => ({ word: label, tone });

export function Pill({ word, tone = toneOf(word), isQuiet }: { word: string; tone?: Tone; isQuiet?: boolean }) {
  return (
    <span class={`pill tone-${tone}${isQuiet ? " quiet" : ""}`}>
      <Icon name={tone} />
      {word}
    </span>
  );
}

interface BannerProps {
  word: string;
  tone?: Tone;
  headline: string;
  /** The stable code behind the headline. */
  code?: string | null;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

/** The answer that a page exists to give. */
export function Banner({ word, tone = toneOf(word), headline, code, actions, children }: BannerProps) {
  return (
    <section class={`banner tone-${tone}`} aria-label="Result">
      <div class="banner-mark">
        <Icon name={tone} />
      </div>
      <div class="banner-answer" role="status">
        <h2>{word}</h2>
        <p>
          {headline} {code && <code class="chip">{code}</code>}
        </p>
      </div>
      {actions && <div class="actions">{actions}</div>}
      {children && <div class="banner-more">{children}</div>}
    </section>
  );
}
