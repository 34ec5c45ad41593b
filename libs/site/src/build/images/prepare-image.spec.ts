import { crc32 } from 'node:zlib';
import sharp from 'sharp';
import { prepareImage } from './prepare-image.js';

const picture = (width: number, height: number) =>
  sharp({ create: { width, height, channels: 3, background: 'teal' } });

it('turns a 9,000 px sideways photo upright, scales it and drops its location', async () => {
  const photo = await picture(9000, 3000)
    .withMetadata({ orientation: 6 })
    .withExifMerge({ IFD3: { GPSLatitudeRef: 'S', GPSLatitude: '23/1 33/1 0/1' } })
    .jpeg()
    .toBuffer();
  expect(await sharp(photo).metadata()).toMatchObject({ orientation: 6, exif: expect.anything() });
  const { site, model, ...rest } = await prepareImage(photo);
  expect(rest).toEqual({ extension: 'jpg', width: 800, height: 2400 });
  expect(await sharp(model).metadata()).toMatchObject({ format: 'jpeg', width: 523, height: 1568 });
  for (const bytes of [site, model]) expect(await sharp(bytes).metadata()).not.toHaveProperty('exif');
});

it.each(['png', 'webp', 'gif', 'avif'] as const)('keeps a small %s as that, at its size', async (format) => {
  const prepared = await prepareImage(await picture(40, 30).toFormat(format).toBuffer());
  expect(prepared).toMatchObject({ extension: format, width: 40, height: 30 });
});

it('keeps an animation moving', async () => {
  const frames = await Promise.all(
    [picture(40, 30), picture(40, 30).negate()].map((frame) => frame.png().toBuffer()),
  );
  const { site, height } = await prepareImage(
    await sharp(frames, { join: { animated: true } })
      .gif()
      .toBuffer(),
  );
  expect([(await sharp(site).metadata()).pages, height]).toEqual([2, 30]);
});

it.each([
  ['', 'not a JPEG'],
  ['a shopping list', 'not a JPEG'],
  ['<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', 'not a JPEG'],
  ['\0\0\0\x18ftypheic\0\0\0\0mif1heic', 'HEIC'],
])('refuses %j', async (content, hint) => {
  await expect(prepareImage(Buffer.from(content))).rejects.toMatchObject({
    reason: 'not_an_image',
    message: expect.stringContaining(hint),
  });
});

it.each(['jpeg', 'png', 'webp'] as const)('says that half a %s was cut short', async (format) => {
  const whole = await picture(900, 900).toFormat(format).toBuffer();
  await expect(prepareImage(whole.subarray(0, whole.length / 2))).rejects.toThrow('cut short');
});

it('refuses more than 100 megapixels from the header', async () => {
  const png = await picture(8, 8).png().toBuffer();
  for (const offset of [16, 20]) png.writeUInt32BE(20_000, offset);
  png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
  await expect(prepareImage(png)).rejects.toMatchObject({ reason: 'image_too_large' });
});
