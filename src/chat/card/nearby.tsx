import { type ComponentChildren, createContext, type RefObject } from "preact";
import { useContext, useEffect, useMemo, useState } from "preact/hooks";

/** Frames that have scrolled away keep what the reader did in them, up to this many. */
const KEPT_FRAMES = 8;

type Tell = (near: boolean) => void;

/** Tells each card whether it is near enough to the viewport, or lately was, to deserve a frame. */
class Nearby {
  readonly #cards = new Map<Element, Tell>();
  readonly #near = new Set<Element>();
  /** Oldest first. */
  readonly #passed = new Set<Element>();
  #observer: IntersectionObserver | undefined;

  watch(root: Element | null, card: Element, near: boolean, tell: Tell): () => void {
    this.#observer ??= new IntersectionObserver((entries) => this.#note(entries), {
      root,
      rootMargin: "75% 0px",
    });
    this.#cards.set(card, tell);
    // It counts as near until the observer first answers, so one that was live and is far gets passed.
    if (near) this.#near.add(card);
    this.#observer.observe(card);
    return () => {
      this.#observer?.unobserve(card);
      for (const holder of [this.#cards, this.#near, this.#passed]) holder.delete(card);
    };
  }

  #note(entries: IntersectionObserverEntry[]): void {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) {
        this.#near.add(target);
        this.#passed.delete(target);
        this.#cards.get(target)?.(true);
      } else if (this.#near.delete(target)) {
        this.#passed.add(target);
      }
    }
    for (const card of [...this.#passed].slice(0, -KEPT_FRAMES)) {
      this.#passed.delete(card);
      this.#cards.get(card)?.(false);
    }
  }
}

type Watch = (card: Element, near: boolean, tell: Tell) => () => void;

const Context = createContext<Watch | undefined>(undefined);

interface Props {
  scroller: RefObject<HTMLElement | null>;
  children: ComponentChildren;
}

export function NearbyProvider({ scroller, children }: Props) {
  const watch = useMemo<Watch>(() => {
    const nearby = new Nearby();
    return (...args) => nearby.watch(scroller.current, ...args);
  }, [scroller]);
  return <Context.Provider value={watch}>{children}</Context.Provider>;
}

export function useNearby(card: RefObject<HTMLElement | null>, initially: boolean): boolean {
  const watch = useContext(Context);
  const [near, setNear] = useState(initially);
  useEffect(() => (card.current ? watch?.(card.current, initially, setNear) : undefined), [watch]);
  return near;
}
