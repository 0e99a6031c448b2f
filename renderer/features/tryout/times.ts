export const clockTime = (time: number): string =>
  new Date(time).toLocaleString(undefined, {
    timeStyle: 'medium',
    dateStyle: new Date(time).toDateString() === new Date().toDateString() ? undefined : 'medium',
  });

export function formatWait(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours > 0) return `${hours} h ${minutes} min`;
  return minutes > 0 ? `${minutes} min ${seconds % 60} s` : `${seconds} s`;
}
