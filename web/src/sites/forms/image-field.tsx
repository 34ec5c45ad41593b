import { useIsMutating, useMutation } from '@tanstack/react-query';
import { useRef, useState } from 'react';
import { Icon } from '../../ui/icon';
import { Problem } from '../../ui/states';
import { fileUrl, uploadImage } from '../api';
import { useSiteRefusalText } from '../pieces';
import { useFormStrings } from './strings';

/** An upload's id, and the name that the person knows the file by. */
export interface Attached {
  id: string;
  name: string;
}

interface Props {
  site: string;
  label: string;
  single?: boolean;
  images: Attached[];
  /** Given as a change to the latest list, since uploads end while the person goes on editing. */
  onChange: (change: (images: Attached[]) => Attached[]) => void;
}

const mutationKey = ['upload'];

/** A form waits for this, or it would be sent without its images. */
export const useIsUploading = () => useIsMutating({ mutationKey }) > 0;

export function ImageField({ site, label, single, images, onChange }: Props) {
  const text = useFormStrings();
  const refusalText = useSiteRefusalText();
  const chooser = useRef<HTMLInputElement>(null);
  const [refused, setRefused] = useState<{ name: string; error: unknown }[]>([]);
  const without = (list: Attached[], id: string) => list.filter((image) => image.id !== id);

  const upload = useMutation({
    mutationKey,
    async mutationFn(files: File[]) {
      setRefused([]);
      for (const file of single ? files.slice(0, 1) : files) {
        const { name } = file;
        await uploadImage(site, file).then(
          ({ id }) => onChange((list) => [...(single ? [] : without(list, id)), { id, name }]),
          (error: unknown) => setRefused((list) => [...list, { name, error }]),
        );
      }
    },
  });

  return (
    <div
      className="field"
      role="group"
      aria-label={label}
      onDragOver={(event) => event.preventDefault()}
      onDrop={(event) => {
        event.preventDefault();
        upload.mutate([...event.dataTransfer.files]);
      }}
    >
      {label}
      <ul className="thumbnails">
        {images.map(({ id, name }) => (
          <li key={id}>
            <img src={fileUrl(site, id)} alt={name} title={name} />
            <button
              type="button"
              aria-label={text.remove(name)}
              onClick={() => onChange((list) => without(list, id))}
            >
              <Icon name="close" />
            </button>
          </li>
        ))}
      </ul>
      <button type="button" className="btn image-drop" onClick={() => chooser.current?.click()}>
        <Icon name="image" />
        {upload.isPending ? text.uploading : single ? text.addImage : text.addImages}
      </button>
      <input
        ref={chooser}
        type="file"
        accept="image/jpeg,image/png,image/webp,image/gif,image/avif"
        multiple={!single}
        hidden
        onChange={({ target }) => {
          upload.mutate([...(target.files ?? [])]);
          target.value = '';
        }}
      />
      {refused.map(({ name, error }, index) => (
        <Problem key={index}>
          <strong>{name}</strong>: {refusalText(error)}
        </Problem>
      ))}
    </div>
  );
}
