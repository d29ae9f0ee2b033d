import { z } from 'zod';
import { FORMATS } from '../../corpus/formats/table.js';
import { naming, toggle } from '../core/options.js';

/** The options of every step that reads posts from a file. */
export const fileOptions = {
  text: z
    .array(naming('column', 'the columns that hold a post, by name or number; several are joined'))
    .min(1)
    .optional(),
  format: z.enum(FORMATS).optional().describe("the file's format, if its name does not say"),
  encoding: z.string().min(1).optional().describe('the encoding, if not UTF-8: windows-1252, utf-16 and so on'),
  sheet: z.string().min(1).optional().describe('the sheet of an Excel workbook'),
  noHeader: toggle('the first row is data, and not column names'),
  noQuoting: toggle('quotation marks in a CSV or TSV file are plain text'),
};
