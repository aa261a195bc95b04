package dev.lockstep.comparator;

import dev.lockstep.messaging.store.Stored;
import dev.lockstep.model.Json;
import dev.lockstep.model.Side;
import dev.lockstep.model.message.Answer;
import dev.lockstep.model.message.Lane;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

@Entity(name = "ComparatorMeasurement")
@Table(schema = ComparatorChannels.NAME, name = "measurements")
class MeasurementRow implements Stored {
  @Id String id;

  long sequence;
  String document;

  MeasurementRow() {}

  MeasurementRow(Answer.Measured measured) {
    id = id(measured.slice().lane(), measured.side());
    sequence = measured.slice().sequence();
    document = Json.write(measured);
  }

  static String id(Lane lane, Side side) {
    return lane.id() + "-" + side.label();
  }

  @Override
  public String id() {
    return id;
  }
}
