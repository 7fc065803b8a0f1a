import type { ComponentChildren, InputHTMLAttributes } from "preact";
import { useId } from "preact/hooks";

interface Described {
  label: string;
  name: string;
  hint?: ComponentChildren;
}

interface Control {
  id: string;
  name: string;
  "aria-describedby"?: string;
}

function Field(props: Described & { children(control: Control): ComponentChildren }) {
  const { label, name, hint, children } = props;
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, name, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function Input({ label, name, hint, ...input }: Described & InputHTMLAttributes) {
  return (
    <Field label={label} name={name} hint={hint}>
      {(control) => <input autocomplete="off" {...input} {...control} />}
    </Field>
  );
}

export function TextArea(props: Described & { text: string; maxLength?: number }) {
  return (
    <Field {...props}>
      {(control) => <textarea {...control} defaultValue={props.text} maxLength={props.maxLength} />}
    </Field>
  );
}

/** `options` maps each value to its name. */
export function Select(props: Described & { options: Record<string, string>; chosen?: string }) {
  return (
    <Field {...props}>
      {(control) => (
        <select {...control}>
          {Object.entries(props.options).map(([value, text]) => (
            <option key={value} value={value} selected={value === props.chosen}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

interface CheckboxProps extends Described {
  on: boolean;
  value?: string;
  onToggle?(on: boolean): void;
}

export function Checkbox({ on, value = "on", onToggle, ...described }: CheckboxProps) {
  return (
    <Field {...described}>
      {(control) => (
        <input
          {...control}
          type="checkbox"
          value={value}
          defaultChecked={on}
          onChange={(event) => onToggle?.(event.currentTarget.checked)}
        />
      )}
    </Field>
  );
}
