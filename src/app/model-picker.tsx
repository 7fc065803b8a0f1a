import { computed, signal } from "@preact/signals";
import { session, store } from "./session.ts";

const modelsOnOffer = computed(() => session.value?.models ?? []);

const lastPicked = signal(store.read<string>("model"));

/** For the next new conversation. A model that has been withdrawn gives way to the default. */
export const pickedModel = computed(
  () => modelsOnOffer.value.find(({ id }) => id === lastPicked.value)?.id,
);

/** A choice until the conversation has begun, and from then on the name of the model it `pinned`. */
export function ModelPicker({ pinned }: { pinned: string | undefined }) {
  const models = modelsOnOffer.value;
  if (models.length < 2) return null;
  if (pinned !== undefined) {
    return <span class="model">{models.find(({ id }) => id === pinned)?.name ?? pinned}</span>;
  }
  return (
    <select
      class="model"
      aria-label="Model"
      value={pickedModel.value ?? models[0]?.id}
      onChange={({ currentTarget }) => {
        lastPicked.value = currentTarget.value;
        store.write("model", currentTarget.value);
      }}
    >
      {models.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </select>
  );
}
