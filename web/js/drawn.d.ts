// The build writes this module: tools/site/welcome.py.

declare const drawn: {
  narrow: number;
  boards: { aspect: number; upright: boolean }[];
  languages: Record<string, { texts: Record<string, string>; home: object }>;
};
export default drawn;
