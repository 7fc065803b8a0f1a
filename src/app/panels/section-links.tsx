import { Icon } from "../../chat/controls/icon.tsx";
import { Link } from "../router.tsx";
import { session } from "../session.ts";

/** The sidebar of the console and of the operator's pages. */
export function SectionLinks({ to }: { to: { href: string; title: string; open: boolean }[] }) {
  return (
    <>
      {session.value && (
        <Link class="new-conversation" href="/">
          <Icon name="previous" />
          Back to chat
        </Link>
      )}
      <ul class="sections">
        {to.map(({ href, title, open }) => (
          <li key={href}>
            <Link href={href} aria-current={open ? "page" : undefined}>
              {title}
            </Link>
          </li>
        ))}
      </ul>
    </>
  );
}
