import { type ReactElement, type ReactNode, useEffect, useRef, useState } from "react";

interface VirtualListProps<Item> {
  readonly label: string;
  readonly items: readonly Item[];
  readonly rowHeight: number;
  /** The index of a row to scroll to, or -1. */
  readonly current?: number;
  /** The same, but the list scrolls only if the row is out of view. */
  readonly keptInView?: number;
  readonly render: (item: Item, index: number) => ReactNode;
}

const SPARE_ROWS = 8;

/** A scrolling list of rows of one height. It mounts only a screenful, however many there are. */
export function VirtualList<Item>({
  label,
  items,
  rowHeight,
  current = -1,
  keptInView = -1,
  render,
}: VirtualListProps<Item>): ReactElement {
  const [topRow, setTopRow] = useState(0);
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (current >= 0) list.current!.scrollTop = current * rowHeight;
  }, [current, rowHeight]);
  useEffect(() => {
    const { scrollTop, clientHeight } = list.current!;
    const top = keptInView * rowHeight;
    if (top >= 0 && (top < scrollTop || top + rowHeight > scrollTop + clientHeight))
      list.current!.scrollTop = top - clientHeight / 3;
  }, [keptInView, rowHeight]);
  const count = Math.ceil(screen.height / rowHeight) + 2 * SPARE_ROWS;
  const first = Math.max(0, Math.min(topRow - SPARE_ROWS, items.length - count));
  return (
    <div
      ref={list}
      className="virtual-list"
      onScroll={(event) => setTopRow(Math.floor(event.currentTarget.scrollTop / rowHeight))}
    >
      <ul aria-label={label} style={{ height: items.length * rowHeight }}>
        {items.slice(first, first + count).map((item, i) => (
          <li
            key={first + i}
            aria-setsize={items.length}
            aria-posinset={first + i + 1}
            style={{ top: (first + i) * rowHeight, height: rowHeight }}
          >
            {render(item, first + i)}
          </li>
        ))}
      </ul>
    </div>
  );
}
