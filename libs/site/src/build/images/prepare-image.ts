import { SiteFailure } from '../../site-failure.js';

export interface PreparedImage {
  site: Buffer;
  /** Without a dot. */
  extension: string;
  width: number;
  height: number;
  /** A JPEG of at most 1,568 px a side. */
  model: Buffer;
}

const MOST_PIXELS = 100_000_000;
const SITE_SIDE = 2_400;
const MODEL_SIDE = 1_568;

// Checked before any decoder sees the bytes, since sharp would read SVG, TIFF and more as well.
const FORMATS = [
  { format: 'jpeg', extension: 'jpg', start: /^\xff\xd8\xff/, options: { quality: 85 } },
  { format: 'png', extension: 'png', start: /^\x89PNG/, options: {} },
  { format: 'gif', extension: 'gif', start: /^GIF8[79]a/, options: {} },
  { format: 'webp', extension: 'webp', start: /^RIFF.{4}WEBP/s, options: { quality: 85 } },
  { format: 'avif', extension: 'avif', start: /^.{4}ftyp(.{4})*?avi[fs]/s, options: { effort: 1 } },
] as const;
const HEIC = /^.{4}ftyp(he[iv][cxms]|m[is]f1)/s;

const notAnImage = (sentence: string) => new SiteFailure('not_an_image', sentence);

function damaged(): never {
  throw notAnImage('This image is damaged or was cut short. Save or upload it again.');
}

/** Re-encodes an upload upright, which leaves its location and all other metadata behind. */
export async function prepareImage(bytes: Buffer): Promise<PreparedImage> {
  const start = bytes.toString('latin1', 0, 48);
  const kind = FORMATS.find((known) => known.start.test(start));
  if (!kind) {
    throw notAnImage(
      HEIC.test(start)
        ? 'This is a HEIC photo, which most browsers cannot show. Export it as a JPEG and send that.'
        : 'This file is not a JPEG, PNG, WebP, GIF or AVIF image. Send it in one of those formats.',
    );
  }

  const { default: sharp } = await import('sharp');
  const header = await sharp(bytes, { limitInputPixels: false }).metadata().catch(damaged);
  const frames = kind.format === 'gif' || kind.format === 'webp' ? (header.pages ?? 1) : 1;
  if (header.width * header.height * frames > MOST_PIXELS) {
    const size = `${header.width} × ${header.height} px${frames > 1 ? ` in ${frames} frames` : ''}`;
    throw new SiteFailure(
      'image_too_large',
      `This image is ${size}, over 100 megapixels. Send a smaller copy.`,
    );
  }

  const fitting = (side: number) => ({
    width: side,
    height: side,
    fit: 'inside' as const,
    withoutEnlargement: true,
  });
  // Cameras write many files that draw a decoder's warning and are fine.
  const { data: site, info } = await sharp(bytes, { failOn: 'error', animated: frames > 1, autoOrient: true })
    .resize(fitting(SITE_SIDE))
    .toFormat(kind.format, kind.options)
    .toBuffer({ resolveWithObject: true })
    .catch(damaged);
  const model = await sharp(site)
    .resize(fitting(MODEL_SIDE))
    .flatten({ background: 'white' })
    .jpeg()
    .toBuffer();
  return {
    site,
    extension: kind.extension,
    width: info.width,
    height: info.pageHeight ?? info.height,
    model,
  };
}
