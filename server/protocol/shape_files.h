/* Finds the assets that a shape names. What it puts in a model lasts as long as the reader. */
#pragma once

#include "protocol/reader.h"

bool shape_find_picture(Reader *reader, Shape *image, Error *error);

/* Gives a text the uploaded fonts, unless it can have no use for them. */
bool shape_find_fonts(Reader *reader, Shape *text, Error *error);

/* Whether it is ASCII in the default font, which is always installed. */
bool shape_text_is_plain(const Shape *text);

/* False if its name says that it is a picture, so that it need not be read. */
bool shape_may_be_font(const char *asset);
