#include "model/model.h"

sd_status sd_compile_at(sd_arena *arena, const sd_model *model, const char *text, sd_span span, bool events,
                        sd_atom *out, sd_error *err) {
    const sd_source *source;
    SD_TRY(sd_source_of_text(arena, span.source ? span.source->name : model->name, text, &source));
    sd_status status = model->ops->compile(model, arena, source, events, out, err);
    if (status == SD_BAD_INPUT && span.source && span.source->text != text) {
        sd_error outer;
        sd_error_at(&outer, span, "%s", err->message);
        memcpy(err->place, outer.place, sizeof outer.place);
    }
    return status;
}
