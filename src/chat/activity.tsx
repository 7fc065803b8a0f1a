/** The line under an answer that is still being written. Its room is kept once the answer ends. */
export function Activity({ text }: { text?: string }) {
  return (
    <div class="turn-foot">
      <span class="pulse" />
      <span role="status">{text}</span>
    </div>
  );
}
