package dev.saltmill;

import dev.saltmill.internal.catalog.RecipeValue;
import dev.saltmill.internal.catalog.Served;
import dev.saltmill.internal.stored.Base;
import dev.saltmill.internal.stored.Layers;
import dev.saltmill.internal.stored.NormalForm;
import dev.saltmill.internal.stored.Sealed;
import dev.saltmill.scheme.Setting;
import java.util.ArrayList;
import java.util.List;

/** Describes hashes and schemes, without any salt or digest. */
record Inspector(Pricing pricing, Profile profile, Rehasher rehasher) {
  Inspection inspect(StoredHash stored) {
    if (stored.isLocked()) {
      return new Inspection(
          stored.format(), List.of(), Demand.NONE.cost(), false, null, null, false);
    }
    Layers layers = stored.layers();
    var described = new ArrayList<Inspection.Layer>();
    described.add(describe(layers.base()));
    layers.wraps().forEach(wrap -> described.add(describe(new Base(wrap, null, NormalForm.NONE))));
    return new Inspection(
        stored.format(),
        List.copyOf(described),
        pricing.checked(layers).cost(),
        profile.isMetBy(layers),
        stored.challenge().map(challenge -> challenge.mode().id()).orElse(null),
        stored.content() instanceof Sealed sealed
            ? new Inspection.PepperLayer(sealed.seal().key(), sealed.seal().bound())
            : null,
        rehasher.isReplacementDue(stored));
  }

  SchemeInfo scheme(String id) {
    Served served = pricing.catalog().serve(id);
    String reason = served.passedOver().isEmpty() ? null : String.join("; ", served.passedOver());
    return new SchemeInfo(
        id,
        served.scheme().standing(),
        served.provider(),
        served.engine().kernel(),
        reason,
        served.scheme().caution().orElse(null));
  }

  Inspection.Layer describe(Base layer) {
    Setting setting = layer.setting();
    return new Inspection.Layer(
        setting.scheme(),
        pricing.catalog().scheme(setting.scheme()).standing(),
        setting.parameters().asMap(),
        layer.salt().length,
        setting.outputBytes(),
        layer.dialect() == null || setting.scheme().equals(RecipeValue.ID)
            ? null
            : layer.dialect().id(),
        layer.normalForm() == NormalForm.NONE ? null : layer.normalForm().id());
  }
}
